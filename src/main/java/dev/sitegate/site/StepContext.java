package dev.sitegate.site;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import dev.sitegate.Reasons;
import dev.sitegate.site.engine.Inventory;
import dev.sitegate.site.engine.Reconciler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt at a step: its ways to the tenant, and what it has learnt and has to warn of. */
public final class StepContext {
  private final TenantAccess tenant;
  private final List<String> warnings = new ArrayList<>();
  private final Supplier<Reconciler> reconciler =
      Suppliers.memoize(() -> new Reconciler(inventory(), this::warn));
  private Site site;
  private @Nullable Inventory inventory;
  private @Nullable String goOnFrom;

  public StepContext(TenantAccess tenant, Site site) {
    this.tenant = tenant;
    this.site = site;
  }

  /** Makes one attempt, and turns whatever the tenant answered into a result. */
  public static StepResult attempt(Step step, Site site, TenantAccess tenant) {
    try {
      return complete(step, site, tenant);
    } catch (GraphError e) {
      return e.toResult(step.permissions(), e.failure().wentToASite());
    } catch (TenantException e) {
      return e.result();
    } catch (Inventory.UnavailableException e) {
      return new StepResult.NotReady(Reasons.of(e));
    }
  }

  private static StepResult complete(Step step, Site site, TenantAccess tenant) {
    StepContext context = new StepContext(tenant, site);
    try {
      SiteUrl.fill(step, site).run(context);
    } catch (GraphError e) {
      if (site.untouched() && e.alreadyExists()) {
        // What looked like a first attempt was not one, or someone else has been here.
        return complete(step, site.forRetry(), tenant);
      }
      throw e;
    }
    if (context.inventory != null) {
      context.inventory.save();
    }
    List<String> warnings = context.warnings.stream().distinct().toList();
    return context.goOnFrom == null
        ? new StepResult.Done(context.site.forNextStep(), warnings)
        : new StepResult.Unfinished(context.goOnFrom, warnings);
  }

  public Site site() {
    return site;
  }

  /** What a step changes in it is saved at the end of an attempt that goes well. */
  public Inventory inventory() {
    if (inventory == null) {
      inventory = tenant.inventory(site);
    }
    return inventory;
  }

  public Reconciler reconciler() {
    return reconciler.get();
  }

  /** Empty unless an earlier attempt has left this one a place to go on from. */
  public Optional<String> cursor() {
    return Optional.ofNullable(site.cursor());
  }

  /** Makes this attempt the first of several. */
  public void goOnFrom(String cursor) {
    goOnFrom = cursor;
  }

  public JsonApi graph() {
    return tenant.graph();
  }

  /** SharePoint's REST API for this site. It takes a {@link Permission#sharePoint} role. */
  public JsonApi sharePoint() {
    return tenant.sharePoint(ofTheSite(site.url()));
  }

  /** The tenant's admin API, which only a step that a template opts into may use. */
  public JsonApi sharePointAdmin() {
    return tenant.sharePointAdmin(ofTheSite(site.url()));
  }

  /** The group's path in Graph. */
  public String groupPath() {
    return "/groups/" + requireNonNull(site.groupId());
  }

  /** The site's path in Graph. */
  public String sitePath() {
    return "/sites/" + ofTheSite(site.siteId());
  }

  /** Finds a list or library, even a renamed one, for {@link ListName#costToFind}. */
  public String listPath(ListName list) {
    String id =
        list.namesDefaultLibrary()
            ? graph().get(drivePath(list) + "/list").required("id").asText()
            : site.createdList(list).orElseGet(() -> SiteLists.idOf(list, this));
    return sitePath() + "/lists/" + id;
  }

  /** Finds a library's drive, through which Graph reaches its folders and files. */
  public String drivePath(ListName library) {
    return (library.namesDefaultLibrary() ? sitePath() : listPath(library)) + "/drive";
  }

  /**
   * What a listing holds, by name, or nothing on an {@linkplain Site#untouched untouched} site. Use
   * it only for things whose second {@link #create} the tenant refuses.
   */
  Map<String, JsonNode> existing(String listing) {
    return site.untouched() ? Map.of() : graph().allBy("name", listing);
  }

  /**
   * Runs a create that may conflict. On an untouched site, a conflict starts the step again, and it
   * then looks first. Otherwise an earlier attempt made the thing, too recently for a listing.
   */
  void create(Runnable write) {
    if (site.untouched()) {
      write.run();
    } else {
      GraphError.unlessPresent(write);
    }
  }

  /** A starter file as it was when the build was planned. It is read as it is sent. */
  JsonApi.Content content(StoredFile file) {
    return new JsonApi.Content(
        DeployedFiles.find(file)
            .or(() -> tenant.keptFile(file))
            .orElseThrow(
                () ->
                    TenantException.needsRepair(
                        "a starter file has changed, and its copy in the app's storage is gone",
                        "leave the container sitegate-files alone while builds run")),
        file.bytes());
  }

  void createdList(ListName list, String id) {
    site = site.withCreatedList(list, id);
  }

  public TenantAccess tenant() {
    return tenant;
  }

  /** Tells of something that the step goes on without. */
  public void warn(String warning) {
    warnings.add(warning);
  }

  /** Goes on from a result that is done, and ends the attempt with any other. */
  void take(StepResult result) {
    if (!(result instanceof StepResult.Done done)) {
      throw new TenantException(result);
    }
    site = done.site();
    warnings.addAll(done.warnings());
  }

  private static String ofTheSite(@Nullable String property) {
    if (property == null) {
      throw TenantException.needsRepair(
          "the site is locked or archived, so only its group was changed",
          "have an administrator open it");
    }
    return property;
  }
}
