package org.sparsel1.spark;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.ml.param.Param;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** Turns params into the core's options. */
final class Settings {
  private Settings() {}

  static void setDefaults(SolverParams<?> params) {
    Map<String, String> defaults = new HashMap<>();
    for (long position = 0; position < Native.sl1_option_count(); position++) {
      try (Handle option = Native.sl1_option_describe(position)) {
        defaults.put(
            Native.sl1_report_text(option, "name"), Native.sl1_report_text(option, "default"));
      }
    }
    params.setDefault(params.elasticNetParam(), Double.valueOf(defaults.get("l1-ratio")));
    params.setDefault(params.fitIntercept(), Boolean.valueOf(defaults.get("intercept")));
    params.setDefault(params.maxIter(), Integer.valueOf(defaults.get("max-iterations")));
    params.setDefault(params.solver(), defaults.get("solver"));
    params.setDefault(params.standardization(), false);
  }

  @SuppressWarnings("unchecked") // T is the class that implements the interface.
  static <T, V> T with(SolverParams<T> params, Param<V> param, V value) {
    return (T) params.set(param, value);
  }

  /** Returns those that have been set, by the names of the option table. */
  static Map<String, String> optionsOf(SolverParams<?> params, String loss) {
    Map<String, String> options = new TreeMap<>(Map.of("loss", loss));
    Map.<String, Param<?>>of(
            "lambda", params.regParam(),
            "c", params.c(),
            "l1-ratio", params.elasticNetParam(),
            "intercept", params.fitIntercept(),
            "standardize", params.standardization(),
            "max-iterations", params.maxIter(),
            "tolerance", params.tol(),
            "solver", params.solver())
        .forEach((name, param) -> {
          if (params.isSet(param)) {
            options.put(name, params.getOrDefault(param).toString());
          }
        });
    return options;
  }
}
