#include <dlfcn.h>
#include <libavcodec/avcodec.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
#include <libavutil/parseutils.h>
#include <libavutil/pixdesc.h>
#include <libavutil/tx.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
#include <stdbool.h>
#include <string.h>

static const int likeness_av_eof = AVERROR_EOF;
static const int likeness_av_again = AVERROR(EAGAIN);
static const int likeness_av_io_error = AVERROR(EIO);
static const int likeness_av_no_memory = AVERROR(ENOMEM);
static const int64_t likeness_av_no_time = AV_NOPTS_VALUE;

// Returns the nine numbers of a stream's display matrix, or NULL. FFmpeg 6.1 moved them.
static inline const int32_t *likeness_display_matrix(const AVStream *stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
  const AVPacketSideData *found = av_packet_side_data_get(
      stream->codecpar->coded_side_data, stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return found && found->size >= 36 ? (const int32_t *)found->data : NULL;
#else
  size_t size = 0;
  const uint8_t *data = av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, &size);
  return size >= 36 ? (const int32_t *)data : NULL;
#endif
}

// FFmpeg 7 made the buffer of the write callback const.
static inline AVIOContext *likeness_avio(void *opaque, int (*read)(void *, uint8_t *, int),
                                         int (*write)(void *, const uint8_t *, int),
                                         int64_t (*seek)(void *, int64_t, int)) {
  enum { size = 64 * 1024 };
  uint8_t *buffer = av_malloc(size);
  return buffer ? avio_alloc_context(buffer, size, write != NULL, opaque, read, (void *)write, seek) : NULL;
}

// FFmpeg 6.1 moved these two fields into the frame's flags.
#ifdef AV_FRAME_FLAG_INTERLACED
static inline bool likeness_is_interlaced(const AVFrame *frame) { return frame->flags & AV_FRAME_FLAG_INTERLACED; }
static inline void likeness_mark_interlaced(AVFrame *frame, bool is_top_first) {
  frame->flags |= AV_FRAME_FLAG_INTERLACED | (is_top_first ? AV_FRAME_FLAG_TOP_FIELD_FIRST : 0);
}
#else
static inline bool likeness_is_interlaced(const AVFrame *frame) { return frame->interlaced_frame; }
static inline void likeness_mark_interlaced(AVFrame *frame, bool is_top_first) {
  frame->interlaced_frame = 1;
  frame->top_field_first = is_top_first;
}
#endif

// FFmpeg 8 made SwsContext a complete structure and its flags an enumeration, which Swift imports as other types. So
// Swift sees only these.
typedef struct likeness_scaler likeness_scaler;
static const int likeness_scale_area = SWS_AREA;
static const int likeness_scale_bicubic = SWS_BICUBIC;
static const int likeness_scale_bilinear = SWS_BILINEAR;
static const int likeness_scale_accurate = SWS_ACCURATE_RND;
static const int likeness_scale_full_chroma_in = SWS_FULL_CHR_H_INP;
static const int likeness_scale_full_chroma_out = SWS_FULL_CHR_H_INT;

static inline likeness_scaler *likeness_scaler_new(int source_width, int source_height, enum AVPixelFormat source,
                                                   int width, int height, enum AVPixelFormat target, int flags) {
  return (likeness_scaler *)sws_getContext(source_width, source_height, source, width, height, target, flags, NULL,
                                           NULL, NULL);
}

static inline void likeness_scaler_free(likeness_scaler *scaler) { sws_freeContext((struct SwsContext *)scaler); }

static inline void likeness_scaler_set_colours(likeness_scaler *scaler, int matrix, bool is_source_full_range,
                                               bool is_target_full_range) {
  const int *table = sws_getCoefficients(matrix);
  sws_setColorspaceDetails((struct SwsContext *)scaler, table, is_source_full_range, table, is_target_full_range, 0,
                           1 << 16, 1 << 16);
}

// Scales every row of a frame, or with a step of 2 the rows of its top field, into one packed plane.
static inline int likeness_scale(likeness_scaler *scaler, const AVFrame *frame, int row_step, uint8_t *pixels,
                                 int stride) {
  int source_strides[4];
  for (int plane = 0; plane < 4; plane++) source_strides[plane] = frame->linesize[plane] * row_step;
  uint8_t *planes[4] = {pixels};
  int strides[4] = {stride};
  return sws_scale((struct SwsContext *)scaler, (const uint8_t *const *)frame->data, source_strides, 0,
                   frame->height / row_step, planes, strides);
}

// Fills a frame's buffers with zeros.
static inline void likeness_erase_frame(AVFrame *frame) {
  for (int index = 0; index < AV_NUM_DATA_POINTERS && frame->buf[index]; index++) {
    memset(frame->buf[index]->data, 0, frame->buf[index]->size);
  }
}

// Removes all that a frame carries beside its pixels. An encoder would copy some of it, such as captions and a camera's
// own data, which may hold the position.
static inline void likeness_keep_only_picture(AVFrame *frame) {
  while (frame->nb_side_data > 0) av_frame_remove_side_data(frame, frame->side_data[0]->type);
  av_dict_free(&frame->metadata);
}

// Converts one packed plane into a frame of the same size.
static inline int likeness_fill(likeness_scaler *scaler, const uint8_t *pixels, int stride, AVFrame *frame) {
  const uint8_t *planes[4] = {pixels};
  int strides[4] = {stride};
  return sws_scale((struct SwsContext *)scaler, planes, strides, 0, frame->height, frame->data, frame->linesize);
}

// Converts a frame to interleaved floats, and returns how many it wrote for each channel.
static inline int likeness_resample(SwrContext *resampler, const AVFrame *frame, float *samples, int capacity) {
  uint8_t *planes[1] = {(uint8_t *)samples};
  return swr_convert(resampler, planes, capacity, (const uint8_t **)frame->extended_data, frame->nb_samples);
}

// The calls of libavfilter. It brings thirty more libraries with it, which would slow every start, so it is bound when
// an export first needs it.
typedef struct {
  __typeof__(avfilter_graph_alloc) *graph_alloc;
  __typeof__(avfilter_graph_free) *graph_free;
  __typeof__(avfilter_get_by_name) *get_by_name;
  __typeof__(avfilter_graph_alloc_filter) *alloc_filter;
  __typeof__(avfilter_init_str) *init_filter;
  __typeof__(avfilter_link) *link;
  __typeof__(avfilter_graph_config) *graph_config;
  __typeof__(av_buffersrc_write_frame) *write_frame;
  __typeof__(av_buffersink_get_frame) *get_frame;
} likeness_filter_calls;

// Returns NULL, or why the library cannot be loaded.
static inline const char *likeness_load_filters(likeness_filter_calls *calls) {
  void *library = dlopen("libavfilter.so." AV_STRINGIFY(LIBAVFILTER_VERSION_MAJOR), RTLD_LAZY);
  if (!library) return dlerror();
  calls->graph_alloc = dlsym(library, "avfilter_graph_alloc");
  calls->graph_free = dlsym(library, "avfilter_graph_free");
  calls->get_by_name = dlsym(library, "avfilter_get_by_name");
  calls->alloc_filter = dlsym(library, "avfilter_graph_alloc_filter");
  calls->init_filter = dlsym(library, "avfilter_init_str");
  calls->link = dlsym(library, "avfilter_link");
  calls->graph_config = dlsym(library, "avfilter_graph_config");
  calls->write_frame = dlsym(library, "av_buffersrc_write_frame");
  calls->get_frame = dlsym(library, "av_buffersink_get_frame");
  return NULL;
}
