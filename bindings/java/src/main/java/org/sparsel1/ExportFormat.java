package org.sparsel1;

/** The formats of {@link Model#export}. */
public enum ExportFormat {
  /** A table of the coefficients. */
  CSV,
  /** A model file for LIBLINEAR. */
  LIBLINEAR,
  /** An ONNX graph that takes dense rows, or a table's columns. */
  ONNX,
  /** An ONNX graph that takes a row's non-zeros. */
  ONNX_SPARSE
}
