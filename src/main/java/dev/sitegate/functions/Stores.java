package dev.sitegate.functions;

import dev.sitegate.audit.AuditLog;
import dev.sitegate.customer.RegisterStore;
import dev.sitegate.gate.line.LineStore;

/** What the line policy keeps in tables. */
public record Stores(LineStore line, RegisterStore register, AuditLog audit) {}
