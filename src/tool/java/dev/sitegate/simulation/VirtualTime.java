package dev.sitegate.simulation;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * A clock that jumps from one task to the next. A task may {@link #pause} in the middle of ordinary
 * blocking code, and others run meanwhile. Each paused task keeps a thread, but only one thread
 * runs at a time, so the order of events depends on virtual time alone.
 */
final class VirtualTime implements InstantSource {
  static final Instant START = Instant.parse("2030-01-01T00:00:30Z");

  /** How far a task's effects may run ahead of the time that it has spent. */
  private static final long MOST_OWED_MILLIS = 500;

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("simulation-%d").build());

  /**
   * @param due in milliseconds from the start
   * @param resumes marks an action that hands the turn to a paused task's thread
   */
  private record Entry(long due, long order, Runnable action, boolean resumes)
      implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return due == other.due ? Long.compare(order, other.order) : Long.compare(due, other.due);
    }
  }

  private final PriorityQueue<Entry> agenda = new PriorityQueue<>();
  private final CompletableFuture<Long> end = new CompletableFuture<>();
  private long now;
  private long horizon;
  private long entries;
  private long taskBegan;
  private long owed;

  @Override
  public Instant instant() {
    return START.plusMillis(now);
  }

  /** When the running task began. Whatever it has read, it has read since. */
  Instant taskBegan() {
    return START.plusMillis(taskBegan);
  }

  void after(Duration delay, Runnable task) {
    // Rounded up, so that no timer fires early.
    agenda.add(new Entry(now + owed + delay.plusNanos(999_999).toMillis(), entries++, task, false));
  }

  /**
   * Takes time without giving others a turn, which spares a switch of threads. The time is added to
   * whatever the task schedules from here on.
   */
  void spend(long millis) {
    owed += millis;
    if (owed > MOST_OWED_MILLIS) {
      long all = owed;
      owed = 0;
      pause(all);
    }
  }

  /** Takes time while other tasks run. Only a task may call this. */
  void pause(long millis) {
    long due = now + millis;
    Entry next = agenda.peek();
    if (next == null || next.due() > due) {
      now = due;
      return;
    }
    long ownBeginning = taskBegan;
    long ownDebt = owed;
    Semaphore turn = new Semaphore(0);
    agenda.add(new Entry(due, entries++, turn::release, true));
    if (next.resumes()) {
      takeTurns(); // It hands over at once, so this needs no other thread.
    } else {
      THREADS.execute(this::takeTurns);
    }
    turn.acquireUninterruptibly();
    taskBegan = ownBeginning;
    owed = ownDebt;
  }

  /** Runs until nothing is left to do. No task begins later than this after the start. */
  void runFor(Duration longest) {
    horizon = longest.toMillis();
    THREADS.execute(this::takeTurns);
    end.join();
  }

  /** No further task begins. */
  void stop() {
    horizon = 0;
  }

  private void takeTurns() {
    try {
      for (Entry entry = agenda.poll(); entry != null; entry = agenda.poll()) {
        if (entry.resumes() || entry.due() < horizon) {
          now = entry.due();
          taskBegan = now;
          owed = 0;
          entry.action().run();
          if (entry.resumes()) {
            return;
          }
        }
      }
      end.complete(now);
    } catch (RuntimeException | Error e) {
      end.completeExceptionally(e);
    }
  }
}
