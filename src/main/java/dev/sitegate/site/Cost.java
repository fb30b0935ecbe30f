package dev.sitegate.site;

/**
 * Requests to Graph, and the SharePoint resource units that they spend. A directory request is
 * priced like any other, so the units err on the high side.
 */
public record Cost(int requests, int units) {
  public static final Cost NONE = new Cost(0, 0);
  public static final Cost READ = new Cost(1, 1);
  public static final Cost LISTING = new Cost(1, 2);
  public static final Cost WRITE = new Cost(1, 2);

  public Cost plus(Cost other) {
    return new Cost(requests + other.requests, units + other.units);
  }

  public Cost times(int count) {
    return new Cost(requests * count, units * count);
  }

  Cost andWrites(int count) {
    return plus(WRITE.times(count));
  }
}
