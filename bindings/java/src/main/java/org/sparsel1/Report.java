package org.sparsel1;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** A copy of the fields of a native report. */
record Report(Map<String, String> fields) {
  static Report take(Handle handle) {
    try (handle) {
      Map<String, String> fields = new LinkedHashMap<>();
      for (long position = 0; position < Native.sl1_report_size(handle); position++) {
        String name = Native.sl1_report_name(handle, position);
        fields.put(name, Native.sl1_report_text(handle, name));
      }
      return new Report(fields);
    }
  }

  String text(String name) {
    return fields.get(name);
  }

  long count(String name) {
    return Long.parseLong(text(name));
  }

  double number(String name) {
    return switch (text(name)) {
      case "inf" -> Double.POSITIVE_INFINITY;
      case "nan", "-nan" -> Double.NaN;
      default -> Double.parseDouble(text(name));
    };
  }

  OptionalDouble optional(String name) {
    return fields.getOrDefault(name, "").isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(number(name));
  }

  Termination termination() {
    return OptionValues.choice(Termination.class, text("termination"));
  }
}
