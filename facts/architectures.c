#include "facts/architectures.h"

#include <stdio.h>

static const struct generation {
    const char *name;
    const char *embedded;
    int first;
    int last;
    enum confidence confidence;
} generations[] = {
#include "generations.inc"
};

/* Reads one entry of a list such as "90 90a 100". False at its end. */
static bool next_entry(const char **list, int *number, char *suffix)
{
    const char *at = *list;
    for (*number = 0; is_digit(*at); at++)
        *number = *number * 10 + (*at - '0');
    *suffix = (char)(is_letter(*at) ? *at++ : '\0');
    *list = at + (*at == ' ');
    return *number != 0;
}

static bool list_has(const char *list, int number, char suffix)
{
    int listed = 0;
    char listed_suffix = '\0';
    while (next_entry(&list, &listed, &listed_suffix) && listed <= number)
        if (listed == number && listed_suffix == suffix)
            return true;
    return false;
}

bool toolkit_has_architecture(const struct toolkit_facts *toolkit, int number, char suffix)
{
    return list_has(toolkit->architectures, number, suffix);
}

int oldest_architecture(const struct toolkit_facts *toolkit)
{
    return nearest_architecture(toolkit, 0);
}

int newest_architecture(const struct toolkit_facts *toolkit)
{
    int newest = 0;
    int number = 0;
    char suffix = '\0';
    for (const char *list = toolkit->architectures; next_entry(&list, &number, &suffix);)
        newest = number;
    return newest;
}

static const struct generation *generation_of(int number)
{
    for (size_t i = 0; i < COUNT_OF(generations); i++)
        if (generations[i].first <= number && number <= generations[i].last)
            return &generations[i];
    return NULL;
}

bool architecture_is_embedded(int number)
{
    const struct generation *generation = generation_of(number);
    return generation && list_has(generation->embedded, number, '\0');
}

int nearest_architecture(const struct toolkit_facts *toolkit, int number)
{
    int nearest = 0;
    int listed = 0;
    char suffix = '\0';
    for (const char *list = toolkit->architectures;
         nearest < number + !number && next_entry(&list, &listed, &suffix);) {
        if (listed == number || !architecture_is_embedded(listed))
            nearest = listed;
    }
    return nearest;
}

const char *capability_text(struct arena *arena, int number)
{
    const struct generation *generation = generation_of(number);
    const char *text = version_text(arena, VERSION(number / 10, number % 10));
    return generation ? text_format(arena, "%s (%s)", text, generation->name) : text;
}
