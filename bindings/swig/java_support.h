#pragma once

// What the typemaps of java.i call.

#include <jni.h>
#include <sparsel1.h>

#include <cstring>
#include <limits>

#include "packed_texts.h"

// Handle.CLOSED
inline constexpr jlong kClosed = -1;

// JNI allows few calls while an exception is pending, so an earlier one stands.
inline void ThrowNew(JNIEnv* env, const char* type, const char* message) {
  if (env->ExceptionCheck() == JNI_TRUE) return;
  if (jclass found = env->FindClass(type)) env->ThrowNew(found, message);
}

// JNI's own strings are not UTF-8, and would mangle characters of four bytes.
inline jbyteArray ToByteArray(JNIEnv* env, const char* bytes, std::int64_t size) {
  if (size > std::numeric_limits<jsize>::max()) {
    ThrowNew(env, "java/lang/OutOfMemoryError", "the result exceeds 2 GB");
    return nullptr;
  }
  jbyteArray array = env->NewByteArray(static_cast<jsize>(size));
  if (array == nullptr) {
    ThrowNew(env, "java/lang/OutOfMemoryError", "there is no room for the result");
  } else {
    env->SetByteArrayRegion(array, 0, static_cast<jsize>(size),
                            reinterpret_cast<const jbyte*>(bytes));
  }
  return array;
}

inline jbyteArray ToByteArray(JNIEnv* env, const char* text) {
  return ToByteArray(env, text, static_cast<std::int64_t>(std::strlen(text)));
}

inline void Throw(JNIEnv* env, sl1_error* error) {
  const bool has_thrown = env->ExceptionCheck() == JNI_TRUE;
  jclass errors = has_thrown ? nullptr : env->FindClass("org/sparsel1/internal/Errors");
  jbyteArray message = errors != nullptr ? ToByteArray(env, sl1_error_message(error)) : nullptr;
  if (message != nullptr) {
    env->CallStaticVoidMethod(errors, env->GetStaticMethodID(errors, "raise", "(I[B)V"),
                              sl1_error_get_kind(error), message);
  }
  sl1_error_destroy(error);
}

// A copy of a Java array for the length of a call. Pinning it would stall the garbage collector.
class ArrayCopy {
 public:
  static constexpr sl1_type kBytes = 0;

  ArrayCopy() = default;
  ArrayCopy(const ArrayCopy&) = delete;
  ArrayCopy& operator=(const ArrayCopy&) = delete;
  ~ArrayCopy() { Release(JNI_ABORT); }

  // Returns false if an exception is pending.
  bool Take(JNIEnv* env, jobject array, sl1_type type) {
    if (array == nullptr) {
      ThrowNew(env, "java/lang/NullPointerException", "an array is null");
      return false;
    }
    env_ = env;
    array_ = array;
    type_ = type;
    size_ = env->GetArrayLength(static_cast<jarray>(array));
    Visit([&](auto typed, auto get, auto /*release*/) { data_ = (env->*get)(typed, nullptr); });
    is_copy_ = data_ != nullptr;
    // JNI may fail without throwing.
    if (!is_copy_) ThrowNew(env, "java/lang/OutOfMemoryError", "an array cannot be copied");
    return is_copy_;
  }

  // From an Elements, whose direct buffers need no copy.
  bool TakeElements(JNIEnv* env, jobject elements) {
    jclass own = env->GetObjectClass(elements);
    jobject source =
        env->GetObjectField(elements, env->GetFieldID(own, "source", "Ljava/lang/Object;"));
    type_ = env->GetIntField(elements, env->GetFieldID(own, "type", "I"));
    size_ = env->GetDirectBufferCapacity(source);
    if (size_ < 0) return Take(env, source, type_);
    data_ = env->GetDirectBufferAddress(source);
    return true;
  }

  void WriteBack() { Release(0); }

  [[nodiscard]] sl1_type type() const { return type_; }
  [[nodiscard]] void* data() const { return data_; }
  [[nodiscard]] std::int64_t size() const { return size_; }

 private:
  template <class Visitor>
  void Visit(Visitor visitor) {
    using Env = JNIEnv;
    switch (type_) {
      case SL1_INT32:
        return visitor(static_cast<jintArray>(array_), &Env::GetIntArrayElements,
                       &Env::ReleaseIntArrayElements);
      case SL1_INT64:
        return visitor(static_cast<jlongArray>(array_), &Env::GetLongArrayElements,
                       &Env::ReleaseLongArrayElements);
      case SL1_FLOAT32:
        return visitor(static_cast<jfloatArray>(array_), &Env::GetFloatArrayElements,
                       &Env::ReleaseFloatArrayElements);
      case SL1_FLOAT64:
        return visitor(static_cast<jdoubleArray>(array_), &Env::GetDoubleArrayElements,
                       &Env::ReleaseDoubleArrayElements);
      default:
        return visitor(static_cast<jbyteArray>(array_), &Env::GetByteArrayElements,
                       &Env::ReleaseByteArrayElements);
    }
  }

  void Release(jint mode) {
    if (!is_copy_) return;
    is_copy_ = false;
    Visit([&](auto typed, auto get, auto release) {
      (env_->*release)(typed, static_cast<decltype((env_->*get)(typed, nullptr))>(data_), mode);
    });
  }

  JNIEnv* env_ = nullptr;
  jobject array_ = nullptr;
  sl1_type type_ = kBytes;
  void* data_ = nullptr;
  std::int64_t size_ = 0;
  bool is_copy_ = false;
};
