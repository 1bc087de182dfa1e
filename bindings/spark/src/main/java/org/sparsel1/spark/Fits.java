package org.sparsel1.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.spark.ml.PredictionModel;
import org.apache.spark.ml.Predictor;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;

/** Fits estimators together where they differ in the penalty's strength alone. */
final class Fits {
  private Fits() {}

  // `penalty` is the option that varies, "lambda" or "c".
  private record Kind(Driver.Columns columns, String penalty, Map<String, String> options) {}

  /** Returns each estimator's model, which {@code wrap} makes from the estimator and its result. */
  static <M extends PredictionModel<Vector, M>, E extends Predictor<Vector, E, M> & SolverParams<E>>
      List<M> of(
          Dataset<?> frame,
          List<E> estimators,
          String loss,
          BiFunction<String, FittedModel, M> wrap) {
    Map<Kind, List<Integer>> groups = new LinkedHashMap<>();
    double[] strengths = new double[estimators.size()];
    for (int k = 0; k < estimators.size(); k++) {
      E estimator = estimators.get(k);
      estimator.transformSchema(frame.schema());
      Map<String, String> options = Settings.optionsOf(estimator, loss);
      String penalty = options.containsKey("lambda") ? "lambda" : "c";
      strengths[k] = Double.parseDouble(options.getOrDefault(penalty, "1"));
      options.remove(penalty);
      String weight = estimator.isSet(estimator.weightCol()) ? estimator.getWeightCol() : "";
      Driver.Columns columns =
          new Driver.Columns(estimator.getFeaturesCol(), estimator.getLabelCol(), weight);
      groups.computeIfAbsent(new Kind(columns, penalty, options), kind -> new ArrayList<>()).add(k);
    }
    List<M> models = new ArrayList<>(Collections.nCopies(estimators.size(), null));
    groups.forEach((kind, members) -> {
      members.sort(
          Comparator.comparing(k -> kind.penalty.equals("c") ? strengths[k] : -strengths[k]));
      List<FittedModel> fitted =
          fitTogether(frame, kind, members.stream().map(k -> "" + strengths[k]).toList());
      for (int step = 0; step < members.size(); step++) {
        E estimator = estimators.get(members.get(step));
        M model = wrap.apply(estimator.uid(), fitted.get(step)).setParent(estimator);
        models.set(members.get(step), estimator.copyValues(model, ParamMap.empty()));
      }
    });
    return models;
  }

  private static List<FittedModel> fitTogether(
      Dataset<?> frame, Kind kind, List<String> strengths) {
    Map<String, String> options = new TreeMap<>(kind.options);
    // The core refuses c beside lambda.
    boolean isAlone = strengths.size() == 1 || options.containsKey("c");
    options.put(
        kind.penalty + (isAlone ? "" : "s"),
        isAlone ? strengths.get(0) : String.join(",", strengths));
    return Driver.fit(frame, kind.columns, options);
  }
}
