package dev.sitegate.sandbox;

import dev.sitegate.admission.line.LineStore;
import dev.sitegate.admission.line.LineStoreContract;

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
