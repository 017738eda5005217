#include "parsers/cpp/support_name.h"

#include "base/path.h"

const char *support_name(size_t index)
{
    static const char *const names[] = {"cuda_compat.h", "vcxmend_compat.h", "vcxmend_compat_2.h"};
    return index < COUNT_OF(names) ? names[index] : NULL;
}

bool has_support_name(const char *path)
{
    for (size_t i = 0; support_name(i); i++)
        if (text_equal(path_name(path), support_name(i)))
            return true;
    return false;
}

bool is_support_header(const char *path, const char *text)
{
    return has_support_name(path) && text_starts(text, SUPPORT_BANNER);
}
