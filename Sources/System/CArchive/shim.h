#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

/// Writes an entry's header in a UTF-8 locale. libarchive flags a name as UTF-8 only if the thread's locale is.
static inline int likeness_write_zip_header(struct archive *archive, const char *name, la_int64_t size, time_t modified) {
  locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  locale_t former = uselocale(unicode);
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, name);
  archive_entry_set_mode(entry, AE_IFREG | 0644);
  archive_entry_set_size(entry, size);
  archive_entry_set_mtime(entry, modified, 0);
  int status = archive_write_header(archive, entry);
  archive_entry_free(entry);
  uselocale(former);
  if (unicode) freelocale(unicode);
  return status;
}
