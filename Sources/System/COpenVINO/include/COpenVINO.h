// The few OpenVINO calls that Likeness needs, bound at run time so that a missing runtime is no link error.
// Every function that returns a message returns NULL on success; the caller frees the message.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>


typedef struct likeness_ov_request likeness_ov_request;
typedef struct likeness_ov_graph likeness_ov_graph;

/// Loads libopenvino_c and creates the one core of this process. Not thread-safe; it may be retried after a failure.
char *likeness_ov_load(const char *library, const char **version);

/// Compiles an ONNX model for one thread, to take batches of interleaved RGB bytes. A side of -1 is dynamic.
/// Unless `export_path` is NULL, the compiled model is also written there. That file is empty if it could not be.
char *likeness_ov_compile(const void *onnx, size_t size, const char *input, int64_t batch, int64_t side,
                          bool wants_bgr, const char *export_path, likeness_ov_request **request);
/// Loads a compiled model that was exported on this machine. The bytes are not copied, and must outlast the request.
char *likeness_ov_import(const void *exported, size_t size, likeness_ov_request **request);
void likeness_ov_request_free(likeness_ov_request *request);

char *likeness_ov_infer(likeness_ov_request *request, const char *input, const uint8_t *pixels, int64_t batch,
                        int64_t height, int64_t width);

/// The values belong to the request, and last until its next inference.
char *likeness_ov_output(likeness_ov_request *request, const char *name, const float **values, size_t *count);

/// Compiles a model in OpenVINO's own format. The weights are not copied, and must outlast the graph and its requests.
/// The streams share the compiled weights, and divide the threads among them. An exact graph computes in 32 bits.
char *likeness_ov_compile_graph(const char *xml, const void *weights, size_t size, const char *streams,
                                const char *threads, bool is_exact, likeness_ov_graph **graph);
void likeness_ov_graph_free(likeness_ov_graph *graph);
char *likeness_ov_graph_request(likeness_ov_graph *graph, likeness_ov_request **request);

/// Makes floats an input of the request. They are not copied, and must outlast its runs.
char *likeness_ov_set_input(likeness_ov_request *request, const char *input, const void *values, const int64_t *dims,
                            int64_t rank);

/// Runs the request on the next free stream, and waits for it.
char *likeness_ov_run(likeness_ov_request *request, const char *input, const float *values, size_t count);
