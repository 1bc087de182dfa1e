package org.sparsel1.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.sparsel1.Coefficient;
import org.sparsel1.DataException;
import org.sparsel1.Model;
import org.sparsel1.Prediction;

/** A model's file, which each process parses once. A vector's index j is its feature j + 1. */
final class FittedModel implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] file;
  private final int numFeatures;
  private final transient Training training;
  private transient volatile Model parsed;

  FittedModel(byte[] file, int numFeatures, Training training) {
    this.file = file;
    this.numFeatures = numFeatures;
    this.training = training;
  }

  /** Counting from 1 agrees with LIBSVM files, whose indices Spark's reader lowers by one. */
  static void copyFeatures(SparseVector vector, int[] features, int start) {
    int[] indices = vector.indices();
    for (int k = 0; k < indices.length; k++) {
      features[start + k] = indices[k] + 1;
    }
  }

  byte[] file() {
    return file;
  }

  int numFeatures() {
    return numFeatures;
  }

  Optional<Training> training() {
    return Optional.ofNullable(training);
  }

  Model model() {
    if (parsed == null) {
      parsed = Model.fromBytes(file);
    }
    return parsed;
  }

  Vector coefficients() {
    List<Coefficient> weights = model().coefficients();
    return Vectors.sparse(
        numFeatures,
        weights.stream().mapToInt(weight -> (int) weight.feature() - 1).toArray(),
        weights.stream().mapToDouble(Coefficient::weight).toArray());
  }

  /** A sparse vector may have any size, since Spark's readers take that from each file. */
  double margin(Vector vector) {
    if (vector instanceof DenseVector && vector.size() != numFeatures) {
      throw new DataException(
          "the vector has size " + vector.size() + ", but the model's had " + numFeatures);
    }
    SparseVector sparse = vector instanceof SparseVector own ? own : vector.toSparse();
    int[] features = new int[sparse.indices().length];
    copyFeatures(sparse, features, 0);
    return model().predict(Prediction.MARGIN, features, sparse.values());
  }
}
