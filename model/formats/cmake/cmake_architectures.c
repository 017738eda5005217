/*
 * Architectures: entries of CUDA_ARCHITECTURES, and nvcc's options. An option may be written out, or assembled from a
 * number that stands elsewhere; then that number is what is reported and edited, once for all options made from it.
 */
#include "model/findings/cmake_edits.h"
#include "model/formats/cmake/cmake_format.h"
#include "model/solver/architectures.h"

/* "75", "90a-real" or "86-virtual". */
static void add_entry(struct arena *arena, struct code_targets *targets, const struct value *list, struct range entry)
{
    struct architecture name = {.range = {entry.start, entry.start}};
    for (; is_digit(list->text[name.range.end]) && name.range.end < entry.start + 3; name.range.end++)
        name.number = name.number * 10 + (list->text[name.range.end] - '0');
    if (name.number && name.range.end < entry.end && strchr("af", list->text[name.range.end]))
        name.suffix = list->text[name.range.end++];
    const char *rest = value_slice(arena, list, (struct range){name.range.end, entry.end});
    name.is_virtual = text_equal(rest, "-virtual");
    if (!name.number || (*rest && !name.is_virtual && !text_equal(rest, "-real"))) {
        targets->incomplete = true;
        return;
    }
    const struct piece *piece = value_piece_at(list, entry.start);
    code_targets_add_number(arena, targets,
                            (struct code_target){.form = TARGET_ENTRY,
                                                 .value = list,
                                                 .range = entry,
                                                 .has_native_code = !name.is_virtual,
                                                 .has_ptx = !*rest || name.is_virtual,
                                                 .is_default = cmake_is_toolkit_default(piece)},
                            name);
}

static struct span number_place(const struct value *value, struct architecture name)
{
    return value_place(value, (struct range){name.range.start, name.range.start + 1});
}

static bool is_same_place(struct span left, struct span right)
{
    return left.source && left.source == right.source && left.start == right.start;
}

/* Whether all of its names come from one number, which is not written as part of the option. */
static bool has_one_distant_number(const struct code_target *target)
{
    const struct architecture first = target->names.items[0];
    const struct piece *piece = value_piece_at(target->value, first.range.start);
    const struct piece *before = value_piece_at(target->value, first.range.start - 1);
    for (size_t i = 1; i < target->names.count; i++)
        if (!is_same_place(number_place(target->value, first), number_place(target->value, target->names.items[i])))
            return false;
    return piece->fragment && (piece->fragment != before->fragment || cmake_is_entry(piece) != cmake_is_entry(before));
}

static void merge_into(struct arena *arena, struct code_target *target, const struct code_target *other)
{
    target->has_native_code |= other->has_native_code;
    target->has_ptx |= other->has_ptx;
    target->is_split |= other->is_split;
    for (size_t i = 0; i < other->names.count; i++)
        ARRAY_PUSH(arena, &target->names, other->names.items[i]);
}

static void add_options(struct arena *arena, struct code_targets *targets, const struct command_line *options)
{
    struct code_targets found = {0};
    struct map indexes = {0};
    code_targets_add_options(arena, &found, options);
    targets->incomplete |= found.incomplete;
    for (size_t i = 0; i < found.count; i++) {
        struct code_target *target = &found.items[i];
        if (!has_one_distant_number(target))
            continue;
        const struct architecture name = target->names.items[0];
        target->range = name.range;
        target->is_split = !cmake_is_entry(value_piece_at(target->value, name.range.start));
        const char *key = cmake_span_key(arena, number_place(target->value, name));
        struct code_target *earlier = map_get(&indexes, key);
        if (earlier) {
            merge_into(arena, earlier, target);
            target->names.count = 0;
        } else {
            map_put(arena, &indexes, key, target);
        }
    }
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].names.count)
            ARRAY_PUSH(arena, targets, found.items[i]);
}

/* CMake refuses an empty CUDA_ARCHITECTURES, so if no entry is sound, the last must be changed rather than dropped. */
static void keep_last_entry(struct code_targets *targets, int version)
{
    const struct toolkit_facts *toolkit = version ? toolkit_facts(version) : NULL;
    for (size_t i = 0; toolkit && i < targets->count; i++)
        if (code_target_is_sound(toolkit, &targets->items[i]))
            return;
    if (targets->count)
        targets->items[targets->count - 1].is_split = true;
}

struct code_targets cmake_targets(struct arena *arena, const struct cmake_evaluation *evaluation,
                                  const struct value *architectures, const struct command_line *options)
{
    struct code_targets targets = {0};
    const struct ranges entries = value_entries(arena, cmake_is_true(architectures) == TRUTH_NO ? NULL : architectures);
    for (size_t i = 0; i < entries.count; i++)
        add_entry(arena, &targets, architectures, entries.items[i]);
    keep_last_entry(&targets, evaluation->call.toolkit);
    add_options(arena, &targets, options);
    for (size_t i = 0; i < targets.count; i++) {
        struct code_target *target = &targets.items[i];
        const struct cmake_argument *argument = cmake_argument_at(target->value, target->range.start);
        target->statement = argument ? argument->command : NULL;
        target->is_split |= argument && map_get(&evaluation->paired, cmake_span_key(arena, argument->fragment.raw));
    }
    return targets;
}
