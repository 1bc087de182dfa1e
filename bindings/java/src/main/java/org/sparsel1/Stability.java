package org.sparsel1;

import java.util.OptionalDouble;

/**
 * Means over fits that differ in the order of the rows and in the seed.
 *
 * @param kappa between two fits' sets of features: 1 if they always agree, and 0 by chance
 * @param error on held-out rows: the share misclassified, or else the RMSE
 */
public record Stability(OptionalDouble kappa, double nonzeros, double error) {}
