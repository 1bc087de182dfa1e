package org.sparsel1.spark;

/**
 * A stage's identity on its way in. Spark's base classes ask for it in their constructors, which
 * run before Java lets a subclass set a field.
 */
record Uid(String text) {
  private static final ThreadLocal<String> UNDER_CONSTRUCTION = new ThreadLocal<>();

  Uid {
    UNDER_CONSTRUCTION.set(text);
  }

  static String of(String field) {
    return field != null ? field : UNDER_CONSTRUCTION.get();
  }
}
