#include "COpenVINO.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The layouts and values of openvino/c/*.h, in the one release that is checked. 2025.0 numbers its
// element types differently, and none before 2026.5 can translate the face models.
typedef struct { int64_t min, max; } dimension;
typedef struct { dimension rank; dimension *dims; } partial_shape;
typedef struct { int64_t rank; int64_t *dims; } shape;
typedef struct { const char *build, *description; } version_info;
enum { element_f32 = 4, element_u8 = 16 };
#define CHECKED_RELEASE "2026.5"

#define FUNCTIONS(F)                                                                                     \
  F(const char *, get_last_err_msg, void)                                                                \
  F(void, free, const char *)                                                                            \
  F(int, core_create, void **)                                                                           \
  F(int, core_read_model_from_memory_buffer, void *, const char *, size_t, void *, void **)              \
  F(int, core_compile_model, void *, void *, const char *, size_t, void **, ...)                         \
  F(int, core_import_model, void *, const void *, size_t, const char *, void **)                         \
  F(int, core_set_property, void *, const char *, ...)                                                   \
  F(int, compiled_model_export_model, void *, const char *)                                              \
  F(int, model_reshape_input_by_name, void *, const char *, partial_shape)                               \
  F(void, model_free, void *)                                                                            \
  F(int, layout_create, const char *, void **)                                                           \
  F(void, layout_free, void *)                                                                           \
  F(int, preprocess_prepostprocessor_create, void *, void **)                                            \
  F(int, preprocess_prepostprocessor_get_input_info_by_name, void *, const char *, void **)              \
  F(int, preprocess_prepostprocessor_build, void *, void **)                                             \
  F(void, preprocess_prepostprocessor_free, void *)                                                      \
  F(int, preprocess_input_info_get_tensor_info, void *, void **)                                         \
  F(int, preprocess_input_info_get_model_info, void *, void **)                                          \
  F(int, preprocess_input_info_get_preprocess_steps, void *, void **)                                    \
  F(void, preprocess_input_info_free, void *)                                                            \
  F(int, preprocess_input_tensor_info_set_element_type, void *, int)                                     \
  F(int, preprocess_input_tensor_info_set_layout, void *, void *)                                        \
  F(void, preprocess_input_tensor_info_free, void *)                                                     \
  F(int, preprocess_input_model_info_set_layout, void *, void *)                                         \
  F(void, preprocess_input_model_info_free, void *)                                                      \
  F(int, preprocess_preprocess_steps_reverse_channels, void *)                                           \
  F(void, preprocess_preprocess_steps_free, void *)                                                      \
  F(int, compiled_model_create_infer_request, void *, likeness_ov_request **)                            \
  F(void, compiled_model_free, void *)                                                                   \
  F(int, infer_request_set_tensor, likeness_ov_request *, const char *, void *)                          \
  F(int, infer_request_get_tensor, likeness_ov_request *, const char *, void **)                         \
  F(int, infer_request_infer, likeness_ov_request *)                                                     \
  F(int, infer_request_start_async, likeness_ov_request *)                                               \
  F(int, infer_request_wait, likeness_ov_request *)                                                      \
  F(void, infer_request_free, likeness_ov_request *)                                                     \
  F(int, tensor_create_from_host_ptr, int, shape, const void *, void **)                                 \
  F(int, tensor_get_size, void *, size_t *)                                                              \
  F(int, tensor_data, void *, const float **)                                                            \
  F(void, tensor_free, void *)

#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__);
static struct { FUNCTIONS(DECLARE) } ov;
static void *core;

static char *failure(int status) {
  if (status == 0) return NULL;
  const char *message = ov.get_last_err_msg();
  char *copy = strdup(message ? message : "no reason given");
  if (message) ov.free(message);
  return copy;
}

// Checks the release before any other function is bound, since another release may lack those.
static char *check_release(void *handle, const char **version) {
  static version_info info;
  int (*get_version)(version_info *) = dlsym(handle, "ov_get_openvino_version");
  if (!get_version || get_version(&info)) return strdup("it does not tell its release");
  *version = info.build;
  if (strncmp(info.build, CHECKED_RELEASE ".", strlen(CHECKED_RELEASE ".")) == 0) return NULL;
  char message[128];
  snprintf(message, sizeof message, "it is release %.*s, and Likeness works with " CHECKED_RELEASE " only",
           (int)strcspn(info.build, "-"), info.build);
  return strdup(message);
}

char *likeness_ov_load(const char *library, const char **version) {
  void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
  if (!handle) return strdup(dlerror());
  char *refusal = check_release(handle, version);
  if (refusal) {
    // If it stayed loaded, its libraries would be used instead of those of a release that is installed later.
    dlclose(handle);
    return refusal;
  }
#define BIND(result, name, ...) \
  if (!(*(void **)&ov.name = dlsym(handle, "ov_" #name))) return strdup("it lacks the function ov_" #name);
  FUNCTIONS(BIND)
  int status = ov.core_create(&core);
  // These are the defaults because an import takes no settings of its own. With one thread, inference runs on the
  // caller's own thread, at that thread's priority.
  if (!status) status = ov.core_set_property(core, "CPU", "NUM_STREAMS", "1");
  if (!status) status = ov.core_set_property(core, "CPU", "INFERENCE_NUM_THREADS", "1");
  if (!status) status = ov.core_set_property(core, "CPU", "ENABLE_CPU_PINNING", "NO");
  return failure(status);
}

// Puts the conversion from interleaved bytes to planar floats inside the graph, where it fuses with the first layer.
static int take_bytes(void *source, const char *input, bool wants_bgr, void **converted) {
  void *processor = NULL, *info = NULL, *tensor = NULL, *model = NULL, *steps = NULL, *ours = NULL, *theirs = NULL;
  int status = ov.preprocess_prepostprocessor_create(source, &processor);
  if (!status) status = ov.preprocess_prepostprocessor_get_input_info_by_name(processor, input, &info);
  if (!status) status = ov.preprocess_input_info_get_tensor_info(info, &tensor);
  if (!status) status = ov.preprocess_input_info_get_model_info(info, &model);
  if (!status) status = ov.preprocess_input_info_get_preprocess_steps(info, &steps);
  if (!status) status = ov.layout_create("NHWC", &ours);
  if (!status) status = ov.layout_create("NCHW", &theirs);
  if (!status) status = ov.preprocess_input_tensor_info_set_element_type(tensor, element_u8);
  if (!status) status = ov.preprocess_input_tensor_info_set_layout(tensor, ours);
  if (!status) status = ov.preprocess_input_model_info_set_layout(model, theirs);
  if (!status && wants_bgr) status = ov.preprocess_preprocess_steps_reverse_channels(steps);
  if (!status) status = ov.preprocess_prepostprocessor_build(processor, converted);
  if (theirs) ov.layout_free(theirs);
  if (ours) ov.layout_free(ours);
  if (steps) ov.preprocess_preprocess_steps_free(steps);
  if (model) ov.preprocess_input_model_info_free(model);
  if (tensor) ov.preprocess_input_tensor_info_free(tensor);
  if (info) ov.preprocess_input_info_free(info);
  if (processor) ov.preprocess_prepostprocessor_free(processor);
  return status;
}

char *likeness_ov_compile(const void *onnx, size_t size, const char *input, int64_t batch, int64_t side,
                          bool wants_bgr, const char *export_path, likeness_ov_request **request) {
  void *source = NULL, *converted = NULL, *compiled = NULL;
  dimension dims[] = {{batch, batch}, {3, 3}, {side, side}, {side, side}};
  int status = ov.core_read_model_from_memory_buffer(core, onnx, size, NULL, &source);
  if (!status) status = ov.model_reshape_input_by_name(source, input, (partial_shape){{4, 4}, dims});
  if (!status) status = take_bytes(source, input, wants_bgr, &converted);
  if (!status) status = ov.core_compile_model(core, converted, "CPU", 0, &compiled);
  // The request keeps the compiled model alive.
  if (!status) status = ov.compiled_model_create_infer_request(compiled, request);
  char *message = failure(status);
  if (!status && export_path && ov.compiled_model_export_model(compiled, export_path)) truncate(export_path, 0);
  if (compiled) ov.compiled_model_free(compiled);
  if (converted) ov.model_free(converted);
  if (source) ov.model_free(source);
  return message;
}

char *likeness_ov_import(const void *exported, size_t size, likeness_ov_request **request) {
  void *compiled = NULL;
  int status = ov.core_import_model(core, exported, size, "CPU", &compiled);
  if (!status) status = ov.compiled_model_create_infer_request(compiled, request);
  char *message = failure(status);
  if (compiled) ov.compiled_model_free(compiled);
  return message;
}

void likeness_ov_request_free(likeness_ov_request *request) { ov.infer_request_free(request); }

char *likeness_ov_infer(likeness_ov_request *request, const char *input, const uint8_t *pixels, int64_t batch,
                        int64_t height, int64_t width) {
  void *tensor = NULL;
  int64_t dims[] = {batch, height, width, 3};
  int status = ov.tensor_create_from_host_ptr(element_u8, (shape){4, dims}, pixels, &tensor);
  if (!status) status = ov.infer_request_set_tensor(request, input, tensor);
  if (!status) status = ov.infer_request_infer(request);
  if (tensor) ov.tensor_free(tensor);
  return failure(status);
}

char *likeness_ov_output(likeness_ov_request *request, const char *name, const float **values, size_t *count) {
  void *tensor = NULL;
  int status = ov.infer_request_get_tensor(request, name, &tensor);
  if (!status) status = ov.tensor_get_size(tensor, count);
  if (!status) status = ov.tensor_data(tensor, values);
  if (tensor) ov.tensor_free(tensor);
  return failure(status);
}

char *likeness_ov_compile_graph(const char *xml, const void *weights, size_t size, const char *streams,
                                const char *threads, bool is_exact, likeness_ov_graph **graph) {
  void *tensor = NULL, *model = NULL;
  int64_t length = (int64_t)size;
  int status = ov.tensor_create_from_host_ptr(element_u8, (shape){1, &length}, weights, &tensor);
  if (!status) status = ov.core_read_model_from_memory_buffer(core, xml, strlen(xml), tensor, &model);
  // Left to itself, the runtime computes in bf16 on x86 processors that have it. Elsewhere it would take f16, whose
  // range has not been tried.
#ifndef __x86_64__
  is_exact = true;
#endif
  if (!status) {
    status = ov.core_compile_model(core, model, "CPU", is_exact ? 6 : 4, (void **)graph, "NUM_STREAMS", streams,
                                   "INFERENCE_NUM_THREADS", threads, "INFERENCE_PRECISION_HINT", "f32");
  }
  char *message = failure(status);
  if (model) ov.model_free(model);
  if (tensor) ov.tensor_free(tensor);
  return message;
}

void likeness_ov_graph_free(likeness_ov_graph *graph) { ov.compiled_model_free(graph); }

char *likeness_ov_graph_request(likeness_ov_graph *graph, likeness_ov_request **request) {
  return failure(ov.compiled_model_create_infer_request(graph, request));
}

char *likeness_ov_set_input(likeness_ov_request *request, const char *input, const void *values, const int64_t *dims,
                            int64_t rank) {
  void *tensor = NULL;
  int status = ov.tensor_create_from_host_ptr(element_f32, (shape){rank, (int64_t *)dims}, values, &tensor);
  if (!status) status = ov.infer_request_set_tensor(request, input, tensor);
  if (tensor) ov.tensor_free(tensor);
  return failure(status);
}

char *likeness_ov_run(likeness_ov_request *request, const char *input, const float *values, size_t count) {
  const float *target = NULL;
  size_t expected = 0;
  char *message = likeness_ov_output(request, input, &target, &expected);
  if (message) return message;
  if (count != expected) return strdup("the input has the wrong size");
  memcpy((float *)target, values, count * sizeof *values);
  int status = ov.infer_request_start_async(request);
  if (!status) status = ov.infer_request_wait(request);
  return failure(status);
}
