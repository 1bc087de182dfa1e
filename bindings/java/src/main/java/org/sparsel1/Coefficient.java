package org.sparsel1;

import java.util.OptionalDouble;

/**
 * A non-zero weight.
 *
 * @param name as in "17", "age", "plan=basic" or "review:great"
 * @param selection the share of folds or bursts that chose the feature, after cross-validation and
 *     from {@link Solver#STABILIZED}
 */
public record Coefficient(long feature, String name, double weight, OptionalDouble selection) {}
