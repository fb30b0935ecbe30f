package dev.sitegate.admission.line;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.functions.Settings;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the line needs of any store. */
public abstract class LineStoreContract {
  private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

  protected LineStore store;

  /** A store that has never been written to. */
  protected abstract LineStore newStore();

  /** Deletes all that the store holds, behind its back. */
  protected abstract void wipe();

  @BeforeEach
  void open() {
    store = newStore();
  }

  @Test
  void aNewStoreIsEmpty() {
    store.remove(waiter("A", 0).place());
    assertThat(store.slots()).isEqualTo(LineStore.Versioned.ABSENT);
    assertThat(store.head(5)).isEmpty();
    assertThat(store.size()).isZero();
    assertThat(store.find(new CustomerId("A"))).isEmpty();
  }

  @Test
  void ofSixteenRacingClaimsOneWinsBothOnTheFirstWriteAndLater() throws Exception {
    ExecutorService racers = Executors.newFixedThreadPool(16);
    for (int round = 0; round < 2; round++) {
      String version = store.slots().version();
      List<Future<Boolean>> claims =
          racers.invokeAll(
              IntStream.range(0, 16)
                  .mapToObj(
                      n -> (Callable<Boolean>) () -> store.replace(version, slots("racer " + n, 1)))
                  .toList());
      List<Boolean> won = claims.stream().map(Futures::getUnchecked).toList();
      assertThat(won).containsOnlyOnce(true);
      assertThat(store.slots().slots()).isEqualTo(slots("racer " + won.indexOf(true), 1));
    }
    racers.shutdown();
  }

  @Test
  void theLargestCapFitsWithTheLongestIds() {
    Slots full = slots("😀".repeat(124), Settings.MAX_CAP);
    assertThat(store.replace("", full)).isTrue();
    assertThat(store.slots().slots()).isEqualTo(full);
    assertThat(store.replace(store.slots().version(), Slots.EMPTY)).isTrue();
    assertThat(store.slots().slots()).isEqualTo(Slots.EMPTY);
  }

  @Test
  void theHeadIsOldestFirstWhateverTheOrderOfJoining() {
    List.of(waiter("late", 10_000), waiter("o'brien/#?", 1), waiter("a", 1000), waiter("A", 0))
        .forEach(store::join);
    assertThat(store.head(3))
        .extracting(place -> place.customerId().value())
        .containsExactly("A", "o'brien/#?", "a");
    assertThat(store.size()).isEqualTo(4);
  }

  @Test
  void aWaiterKeepsItsPlaceAndOnlyACloneRaisesItsDeferCount() {
    Waiter first = waiter("A", 0);
    store.join(first);
    store.join(new Waiter(first.request(), NOON.plusSeconds(5), 4));
    store.join(waiter("A", 9000));
    assertThat(store.head(5)).containsExactly(first.place());
    assertThat(store.find(new CustomerId("A"))).contains(new Waiter(first.request(), NOON, 4));
  }

  @Test
  void theLargestRequestComesBackWhole() {
    Waiter large = new Waiter(CustomerRequest.of("A", "x".repeat(65_000)), NOON, 3);
    store.join(large);
    assertThat(store.find(new CustomerId("A"))).contains(large);
  }

  @Test
  void removingAnEarlierPlaceLeavesACustomerWhoHasJoinedAgain() {
    store.join(waiter("A", 0));
    store.remove(waiter("A", 0).place());
    store.join(waiter("A", 1000));
    store.remove(waiter("A", 0).place());
    assertThat(store.head(5)).containsExactly(waiter("A", 1000).place());
    assertThat(store.find(new CustomerId("A"))).isPresent();
  }

  @Test
  void aWipedStoreRefusesOldVersionsAndFillsAgain() {
    store.replace("", slots("A", 1));
    String version = store.slots().version();
    wipe();
    assertThat(store.replace(version, slots("B", 1))).isFalse();
    store.join(waiter("C", 0));
    assertThat(store.size()).isOne();
  }

  private static Waiter waiter(String id, long millis) {
    return new Waiter(CustomerRequest.of(id, "Crème"), NOON.plusMillis(millis), 1);
  }

  private static Slots slots(String prefix, int count) {
    return new Slots(
        IntStream.range(0, count)
            .mapToObj(n -> new Slots.Claim(new CustomerId(prefix + n), "t" + n, NOON, true))
            .toList(),
        List.of());
  }
}
