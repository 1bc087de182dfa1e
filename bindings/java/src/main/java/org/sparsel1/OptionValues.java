package org.sparsel1;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** What {@link Options} and {@link ReadOptions} share: values by the names of the option table. */
abstract class OptionValues implements Serializable {
  private static final long serialVersionUID = 1;

  private record Listed(List<String> keys, List<Double> numbers) implements Serializable {}

  private final TreeMap<String, Object> values;

  OptionValues(Map<String, Object> values) {
    this.values = new TreeMap<>(values);
    toNative().close();
  }

  /** Returns an immutable value: text as it would be typed, or a list. */
  static Object normalize(Object value) {
    if (value instanceof double[] numbers) {
      return new Listed(List.of(), Arrays.stream(numbers).boxed().toList());
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, Double> sorted = new TreeMap<>();
      map.forEach((key, number) -> sorted.put(key.toString(), ((Number) number).doubleValue()));
      return new Listed(List.copyOf(sorted.keySet()), List.copyOf(sorted.values()));
    }
    if (value instanceof Enum<?> choice) {
      return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
    return value.toString();
  }

  /** Undoes {@link #normalize} for a choice. */
  static <E extends Enum<E>> E choice(Class<E> type, String name) {
    return Enum.valueOf(type, name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  Map<String, Object> values() {
    return values;
  }

  final Handle toNative() {
    Handle options = Native.sl1_options_create();
    values.forEach((name, value) -> {
      if (value instanceof Listed list) {
        double[] numbers = list.numbers.stream().mapToDouble(Double::doubleValue).toArray();
        Native.sl1_options_set_list(options, name, list.keys.toArray(String[]::new), numbers);
      } else {
        Native.sl1_options_set(options, name, (String) value);
      }
    });
    return options;
  }

  @Override
  public boolean equals(Object other) {
    return getClass().isInstance(other) && values.equals(((OptionValues) other).values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
