package org.sparsel1.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;

/** A saved model: Spark's metadata, the model's file, and the size of its vectors. */
final class ModelFolder {
  private static final String MODEL = "model.json";
  private static final String SIZE = "numFeatures";

  private ModelFolder() {}

  static MLWriter writer(MLWriter ofParams, FittedModel fitted) {
    return new MLWriter() {
      @Override
      public void saveImpl(String folder) {
        Configuration conf = sparkSession().sessionState().newHadoopConf();
        ofParams.session(sparkSession()).saveImpl(folder);
        write(new Path(folder, SIZE), (fitted.numFeatures() + "\n").getBytes(UTF_8), conf);
        write(new Path(folder, MODEL), fitted.file(), conf);
      }
    };
  }

  /** {@code fill} completes a model that has only its params. */
  static <M> MLReader<M> reader(Class<M> type, BiConsumer<M, FittedModel> fill) {
    return new MLReader<>() {
      @Override
      public M load(String folder) {
        Configuration conf = sparkSession().sessionState().newHadoopConf();
        M model = type.cast(paramsReader().session(sparkSession()).load(folder));
        int size = Integer.parseInt(new String(read(new Path(folder, SIZE), conf), UTF_8).strip());
        FittedModel fitted = new FittedModel(read(new Path(folder, MODEL), conf), size, null);
        fitted.model(); // A damaged file fails here, and not in a task.
        fill.accept(model, fitted);
        return model;
      }
    };
  }

  static <T> MLReader<T> paramsReader() {
    return new DefaultParamsReadable<T>() {}.read();
  }

  private static void write(Path path, byte[] bytes, Configuration conf) {
    try (OutputStream out = path.getFileSystem(conf).create(path)) {
      out.write(bytes);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static byte[] read(Path path, Configuration conf) {
    try (InputStream in = path.getFileSystem(conf).open(path)) {
      return in.readAllBytes();
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
