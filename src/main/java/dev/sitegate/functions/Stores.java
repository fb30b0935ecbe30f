package dev.sitegate.functions;

import dev.sitegate.admission.line.LineStore;
import dev.sitegate.audit.AuditLog;
import dev.sitegate.register.RegisterStore;

/** What the line policy keeps in tables. */
public record Stores(LineStore line, RegisterStore register, AuditLog audit) {}
