/* The listings behind the functions of files.h that find a path. For files.c and folders.c alone. */
#ifndef VCXMEND_PARSERS_FOLDERS_H
#define VCXMEND_PARSERS_FOLDERS_H

#include "parsers/files.h"

struct folders *folders_create(void);
void folders_destroy(struct folders *folders);

/* All the handles of a run share them. */
struct folders *files_folders(const struct files *files);

#endif
