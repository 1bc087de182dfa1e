/** Sparse linear models. Start at {@link org.sparsel1.Trainer}. */
@SuppressWarnings("module") // The name does end in a digit.
module org.sparsel1 {
  exports org.sparsel1;
}
