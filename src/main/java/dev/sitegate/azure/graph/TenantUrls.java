package dev.sitegate.azure.graph;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Where the tenant is.
 *
 * @param graph such as {@code https://graph.microsoft.com/v1.0}
 * @param sharePointGateway if given, requests for SharePoint's hosts go there, and their Host
 *     header says whom they are for
 * @param sharePointAdmin null to work it out from a site's host
 */
public record TenantUrls(
    URI graph, @Nullable URI sharePointGateway, @Nullable URI sharePointAdmin) {}
