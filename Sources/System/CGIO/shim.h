#include <gio/gio.h>

/// Moves a file to the trash. Returns NULL, or else the reason for the failure, which the caller frees with g_free.
/// It uses GIO's local file system, which needs no session bus and so works over SSH.
static inline char *likeness_trash(const char *path) {
  GFile *file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
  GError *error = NULL;
  char *reason = g_file_trash(file, NULL, &error) ? NULL : g_strdup(error->message);
  g_clear_error(&error);
  g_object_unref(file);
  return reason;
}

/// Returns the original path from a .trashinfo file, or NULL. The caller frees it with g_free.
static inline char *likeness_trashed_path(const char *info) {
  GKeyFile *entries = g_key_file_new();
  gboolean is_read = g_key_file_load_from_file(entries, info, G_KEY_FILE_NONE, NULL);
  char *escaped = is_read ? g_key_file_get_value(entries, "Trash Info", "Path", NULL) : NULL;
  char *path = g_uri_unescape_string(escaped, NULL);
  g_free(escaped);
  g_key_file_free(entries);
  return path;
}
