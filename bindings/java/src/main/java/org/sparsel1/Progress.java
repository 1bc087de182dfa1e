package org.sparsel1;

/**
 * What a solver reports after each iteration, and a path after each model.
 *
 * @param iteration for truncated gradient and FTRL, the rows learned
 * @param seconds since the work began
 * @param objective for the online learners, the mean loss before each row's step
 * @param activeFeatures those that the solver is working on
 */
public record Progress(
    long iteration, double seconds, double objective, long nonzeros, long activeFeatures) {}
