package org.sparsel1.spark;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.sparsel1.DataException;
import org.sparsel1.internal.Elements;
import org.sparsel1.internal.Handle;
import org.sparsel1.internal.Native;

/** Turns a partition's rows of features, label and perhaps weight into blocks. */
final class Packer implements Iterator<byte[]> {
  private static final int MAX_ROWS = 1 << 16;
  private static final int ENOUGH_NONZEROS = 1 << 20;

  private final Iterator<Row> rows;
  private final int partition;
  private final int numFeatures;
  private final IntBuffer offsets = IntBuffer.allocate(MAX_ROWS + 1);
  private final DoubleBuffer labels = DoubleBuffer.allocate(MAX_ROWS);
  private final DoubleBuffer weights = DoubleBuffer.allocate(MAX_ROWS);
  private int[] features = {};
  private double[] values = {};
  private int size;
  private long rowsBefore;

  Packer(Iterator<Row> rows, int partition, int numFeatures) {
    this.rows = rows;
    this.partition = partition;
    this.numFeatures = numFeatures;
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public byte[] next() {
    size = 0;
    offsets.clear().put(0);
    labels.clear();
    weights.clear();
    try {
      do {
        add(rows.next());
      } while (size < ENOUGH_NONZEROS && labels.hasRemaining() && rows.hasNext());
      byte[] block = pack();
      rowsBefore += labels.limit();
      return block;
    } catch (DataException error) {
      String after = rowsBefore > 0 ? ", after its first " + rowsBefore + " rows" : "";
      throw new DataException("partition " + partition + after + ": " + error.getMessage());
    }
  }

  private void add(Row row) {
    for (int column = 0; column < row.length(); column++) {
      if (row.isNullAt(column)) {
        throw refusal(
            List.of("the features are", "the label is", "the weight is").get(column) + " null");
      }
    }
    Vector vector = (Vector) row.get(0);
    if (vector.size() != numFeatures) {
      throw refusal("the vector has size " + vector.size() + ", and others " + numFeatures);
    }
    SparseVector sparse = vector instanceof SparseVector own ? own : vector.toSparse();
    int length = sparse.indices().length;
    if (size + length > features.length) {
      features = Arrays.copyOf(features, Math.max(size + length, size + size / 2));
      values = Arrays.copyOf(values, features.length);
    }
    FittedModel.copyFeatures(sparse, features, size);
    System.arraycopy(sparse.values(), 0, values, size, length);
    offsets.put(size += length);
    labels.put(row.getDouble(1));
    if (row.length() > 2) {
      weights.put(row.getDouble(2));
    }
  }

  private DataException refusal(String cause) {
    return new DataException("row " + (labels.position() + 1) + ": " + cause);
  }

  private byte[] pack() {
    try (Handle matrix =
            Native.sl1_dataset_from_csr(
                Elements.of(offsets.flip()),
                Elements.of(IntBuffer.wrap(features, 0, size)),
                Elements.of(DoubleBuffer.wrap(values, 0, size)));
        Handle labelled =
            Native.sl1_dataset_with_numbers(matrix, Native.SL1_LABELS, Elements.of(labels.flip()));
        Handle weighted =
            weights.position() == 0
                ? null
                : Native.sl1_dataset_with_numbers(
                    labelled, Native.SL1_WEIGHTS, Elements.of(weights.flip()))) {
      return Native.sl1_dataset_pack(weighted != null ? weighted : labelled);
    }
  }
}
