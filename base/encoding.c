#include "base/encoding.h"

#include "base/buffer.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF };

static const struct {
    unsigned charset;
    const char *bytes;
} marks[] = {{CHARSET_UTF8, "\xEF\xBB\xBF"}, {CHARSET_UTF16_LE, "\xFF\xFE"}, {CHARSET_UTF16_BE, "\xFE\xFF"}};

size_t utf8_read(const char *text, unsigned *code_point)
{
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned lead = (unsigned char)text[0];
    *code_point = lead;
    if (lead < 0x80)
        return 1;
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    const size_t length = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    unsigned result = lead & (0xFFU >> (length + 1));
    for (size_t i = 1; i < length; i++) {
        if (((unsigned char)text[i] & 0xC0) != 0x80)
            return 0;
        result = result << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    *code_point = result;
    const bool surrogate = result >= FIRST_SURROGATE && result <= LAST_SURROGATE;
    return result < least[length] || result > 0x10FFFF || surrogate ? 0 : length;
}

bool is_utf8(struct bytes input)
{
    for (size_t at = 0; at < input.size;) {
        for (uint64_t words[8]; input.size - at > sizeof words; at += sizeof words) {
            memcpy(words, input.data + at, sizeof words);
            if ((words[0] | words[1] | words[2] | words[3] | words[4] | words[5] | words[6] | words[7]) &
                0x8080808080808080U)
                break;
        }
        while (at + 1 < input.size && (unsigned char)input.data[at] < 0x80)
            at++;
        unsigned code_point = 0;
        const size_t length = utf8_read(input.data + at, &code_point);
        if (!length)
            return false;
        at += length;
    }
    return true;
}

const char *utf8_masked(struct arena *arena, struct bytes text)
{
    if (is_utf8(text))
        return text.data;
    char *copy = text_slice(arena, text.data, text.size);
    for (size_t at = 0; at < text.size;) {
        unsigned code_point = 0;
        const size_t length = utf8_read(copy + at, &code_point);
        if (!length)
            copy[at] = '~';
        at += length ? length : 1;
    }
    return copy;
}

const char *encoding_decode(struct arena *arena, struct bytes input, struct encoding *encoding, struct bytes *text)
{
    *encoding = (struct encoding){CHARSET_UTF8, false};
    *text = input;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const size_t length = strlen(marks[i].bytes);
        if (strncmp(input.data, marks[i].bytes, length) == 0) {
            *encoding = (struct encoding){marks[i].charset, true};
            *text = (struct bytes){input.data + length, input.size - length};
        }
    }
    if (encoding->charset == CHARSET_UTF8 || os_convert(arena, *text, encoding->charset, CHARSET_UTF8, text))
        return NULL;
    return input.size % 2 ? "the UTF-16 text ends in the middle of a character"
                          : "the UTF-16 text has half of a surrogate pair";
}

bool encoding_decode_as(struct arena *arena, struct bytes input, unsigned charset, struct bytes *text)
{
    struct bytes decoded;
    struct bytes again;
    /* Shift JIS and Big5 spell some characters in two ways, and an edit must not change which. */
    if (!os_convert(arena, input, charset, CHARSET_UTF8, &decoded) ||
        !os_convert(arena, decoded, CHARSET_UTF8, charset, &again) || again.size != input.size ||
        memcmp(again.data, input.data, input.size) != 0)
        return false;
    *text = decoded;
    return true;
}

bool encoding_encode(struct arena *arena, struct bytes text, struct encoding encoding, struct bytes *output)
{
    if (encoding.charset != CHARSET_UTF8 && !os_convert(arena, text, CHARSET_UTF8, encoding.charset, &text))
        return false;
    struct buffer encoded = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (encoding.has_bom && marks[i].charset == encoding.charset)
            buffer_add(&encoded, marks[i].bytes);
    buffer_add_slice(&encoded, text.data, text.size);
    output->data = buffer_text(&encoded);
    output->size = encoded.length;
    return true;
}
