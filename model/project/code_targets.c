#include "model/project/code_targets.h"

#include "facts/architectures.h"

#include <stdlib.h>
#include <string.h>

/* The length of "compute_NN", "sm_NN" or "lto_NN" at this offset, or 0. */
static size_t read_name(const struct value *value, size_t at, struct architecture *name)
{
    const char *text = value->text + at;
    size_t prefix = 0;
    if (strncmp(text, "compute_", 8) == 0)
        prefix = 8;
    else if (strncmp(text, "sm_", 3) == 0 || strncmp(text, "lto_", 4) == 0)
        prefix = *text == 's' ? 3 : 4;
    size_t end = prefix;
    *name = (struct architecture){.is_virtual = prefix != 3};
    for (; prefix && is_digit(text[end]) && end < prefix + 3; end++)
        name->number = name->number * 10 + (text[end] - '0');
    if (end == prefix)
        return 0;
    if (text[end] == 'a' || text[end] == 'f')
        name->suffix = text[end++];
    name->range = (struct range){at + prefix, at + end};
    return is_word(text[end]) ? 0 : end;
}

/* Returns how many characters are neither names nor blanks. */
static size_t read_names(struct arena *arena, struct code_target *target, struct range range)
{
    size_t others = 0;
    for (size_t at = range.start; at < range.end;) {
        struct architecture name;
        const char c = target->value->text[at];
        const size_t length = c == 'c' || c == 's' || c == 'l' ? read_name(target->value, at, &name) : 0;
        if (length)
            ARRAY_PUSH(arena, &target->names, name);
        else
            others += !is_blank(c);
        at += length ? length : 1;
    }
    return others;
}

/* The names after the first say what goes into the binary. */
static void note_outputs(struct code_target *target)
{
    for (size_t i = 1; i < target->names.count; i++) {
        const struct architecture *name = &target->names.items[i];
        const bool for_link_time = target->value->text[name->range.start - 2] == 'o';
        target->has_ptx |= name->is_virtual;
        target->has_native_code |= !name->is_virtual && !for_link_time;
    }
}

/* A variable that is not set here would be where the project builds. */
static bool is_readable(const struct value *value, struct range range)
{
    for (size_t i = 0; i < value->piece_count; i++) {
        const struct piece *piece = &value->pieces[i];
        if (piece->kind == PIECE_VARIABLE && piece->start == piece->end && piece->start > range.start &&
            piece->start <= range.end)
            return false;
    }
    return value_range_known(value, range);
}

void code_targets_add_pairs(struct arena *arena, struct code_targets *targets, const struct value *code_generation,
                            bool with_ptx)
{
    const struct ranges entries = value_entries(arena, code_generation);
    for (size_t i = 0; i < entries.count; i++) {
        struct code_target target = {
            .form = TARGET_PAIR, .value = code_generation, .range = entries.items[i], .has_ptx = with_ptx};
        const size_t others = read_names(arena, &target, target.range);
        target.is_malformed =
            target.names.count != 2 || !target.names.items[0].is_virtual || others != 1 ||
            !memchr(code_generation->text + target.range.start, ',', target.range.end - target.range.start);
        if (target.is_malformed ? !is_readable(code_generation, target.range)
                                : !value_range_known(code_generation, target.range)) {
            targets->incomplete = true;
            continue;
        }
        target.is_default = value_piece_at(code_generation, target.range.start)->kind == PIECE_DEFAULT;
        note_outputs(&target);
        ARRAY_PUSH(arena, targets, target);
    }
}

void code_targets_add_options(struct arena *arena, struct code_targets *targets, const struct command_line *line)
{
    for (size_t i = 0; i < line->options.count; i++) {
        const struct nvcc_option *option = &line->options.items[i];
        targets->incomplete |= !option->known || *option->name == '%' || *option->name == '$';
        if (!option->value)
            continue;
        targets->incomplete |= option_is(option, "-optf --options-file");
        const bool is_gencode = option_is(option, "-gencode --generate-code");
        if (!option->known || (!is_gencode && !option_is(option, "-arch --gpu-architecture")))
            continue;
        struct code_target target = {
            .form = is_gencode ? TARGET_GENCODE : TARGET_ARCH, .value = line->value, .range = option->range};
        read_names(arena, &target, option->value_range);
        const struct nvcc_option *code = is_gencode ? NULL : command_line_find(line, "-code --gpu-code");
        if (!target.names.count ||
            (is_gencode && (target.names.count < 2 || !text_starts_caseless(option->value, "arch=")))) {
            targets->incomplete = true;
            continue;
        }
        target.is_split = code != NULL;
        if (code)
            read_names(arena, &target, code->value_range);
        target.has_ptx = target.names.count == 1;
        target.has_native_code = target.names.count == 1 && !target.names.items[0].is_virtual;
        note_outputs(&target);
        ARRAY_PUSH(arena, targets, target);
    }
}

void code_targets_add_number(struct arena *arena, struct code_targets *targets, struct code_target target,
                             struct architecture name)
{
    ARRAY_PUSH(arena, &target.names, name);
    ARRAY_PUSH(arena, targets, target);
}

/* Code with the suffix a runs on its own capability alone; with f, on its family, as plain machine code does. */
static bool fits(struct architecture name, int capability, bool same_major)
{
    if (name.suffix == 'a')
        return capability == name.number;
    return name.number <= capability && (name.number / 10 == capability / 10 || (!same_major && !name.suffix));
}

bool code_target_runs_natively(const struct code_target *target, int capability)
{
    for (size_t i = 0; target->has_native_code && i < target->names.count; i++)
        if (!target->names.items[i].is_virtual && fits(target->names.items[i], capability, true))
            return true;
    return false;
}

bool code_target_runs_as_ptx(const struct code_target *target, int capability)
{
    return target->has_ptx && target->names.count && fits(target->names.items[0], capability, false);
}

const char *architecture_text(struct arena *arena, struct architecture name)
{
    return text_format(arena, "%s_%d%.1s", name.is_virtual ? "compute" : "sm", name.number, &name.suffix);
}

const char *code_generation_pair(struct arena *arena, int number)
{
    return text_format(arena, "compute_%d,sm_%d", virtual_architecture(number), number);
}
