/** SiteGate builds one SharePoint site per customer message, at most N at a time. */
@NullMarked
package dev.sitegate;

import org.jspecify.annotations.NullMarked;
