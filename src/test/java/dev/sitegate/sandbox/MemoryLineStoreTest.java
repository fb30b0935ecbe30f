package dev.sitegate.sandbox;

import dev.sitegate.gate.line.LineStore;
import dev.sitegate.gate.line.LineStoreContract;

class MemoryLineStoreTest extends LineStoreContract {
  @Override
  protected LineStore newStore() {
    return new MemoryLineStore();
  }

  @Override
  protected void wipe() {
    ((MemoryLineStore) store).wipe();
  }
}
