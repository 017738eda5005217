#include "parsers/machine/machine.h"

#include "base/version.h"
#include "facts/gpus.h"
#include "parsers/toolkit_path.h"

#include <stdlib.h>
#include <string.h>

const struct visual_studio *machine_visual_studio(const struct machine *machine)
{
    return machine->building < machine->visual_studios.count ? &machine->visual_studios.items[machine->building] : NULL;
}

const struct installed_toolkit *machine_toolkit(const struct machine *machine, int version)
{
    for (size_t i = 0; i < machine->toolkits.count; i++)
        if (machine->toolkits.items[i].version == version)
            return &machine->toolkits.items[i];
    return NULL;
}

enum truth machine_has_toolkit(const struct machine *machine, int version)
{
    if (machine_toolkit(machine, version))
        return TRUTH_YES;
    return machine->toolkits_complete ? TRUTH_NO : TRUTH_UNKNOWN;
}

bool machine_may_run(const struct machine *machine, const char *os)
{
    return !machine->os.text || text_equal(machine->os.text, os);
}

bool machine_may_have_path(const struct machine *machine, const char *path)
{
    return !machine->os.text || text_equal(machine->os.text, "windows") == (*path != '/');
}

/* The value of a listed variable, if by its name that is this toolkit's folder. */
static const char *folder_in_variable(struct arena *arena, const struct machine *machine, const char *name, int version)
{
    for (size_t i = 0; i < machine->environment.count; i++) {
        const char *value = machine->environment.items[i].value.text;
        struct toolkit_path found;
        if (value && text_equal_caseless(machine->environment.items[i].name, name) &&
            find_toolkit_path(value, 0, &found) && found.version == version &&
            !value[found.end + strspn(value + found.end, "\\/")])
            return text_slice(arena, value, found.end);
    }
    return NULL;
}

const char *machine_toolkit_path(struct arena *arena, const struct machine *machine, int version)
{
    const struct installed_toolkit *toolkit = machine_toolkit(machine, version);
    if (toolkit && toolkit->path.text)
        return toolkit->path.text;
    if (machine->environment.count) {
        const char *own = folder_in_variable(arena, machine, toolkit_variable_name(arena, version), version);
        const char *folder = own ? own : folder_in_variable(arena, machine, "CUDA_PATH", version);
        if (folder)
            return folder;
    }
    const bool on_linux = machine->os.text && text_equal(machine->os.text, "linux");
    return text_joined(arena,
                       on_linux ? "/usr/local/cuda-" : "C:\\Program Files\\NVIDIA GPU Computing Toolkit\\CUDA\\v",
                       version_text(arena, version));
}

int gpu_capability(struct arena *arena, const struct gpu *gpu)
{
    if (gpu->capability.known)
        return gpu->capability.number;
    return gpu->name.text ? capability_of_name(arena, gpu->name.text, NULL) : 0;
}

int toolkit_variable_version(const char *name)
{
    static const char prefix[] = "CUDA_PATH_V";
    int version = 0;
    if (!text_starts_caseless(name, prefix))
        return 0;
    name += sizeof prefix - 1;
    return name[version_scan(name, '_', &version)] ? 0 : version;
}

const char *toolkit_variable_name(struct arena *arena, int version)
{
    return text_format(arena, "CUDA_PATH_V%d_%d", version_major(version), version_minor(version));
}

/* NVIDIA's installer sets CUDA_PATH_VX_Y for each toolkit, and CUDA_PATH for the one installed last. */
static enum truth installer_variable(struct arena *arena, const struct machine *machine, const char *name,
                                     const char **value)
{
    int version = toolkit_variable_version(name);
    if (text_equal_caseless(name, "CUDA_PATH")) {
        for (size_t i = 0; i < machine->toolkits.count; i++)
            if (machine->toolkits.items[i].version > version)
                version = machine->toolkits.items[i].version;
    } else if (!version) {
        return TRUTH_UNKNOWN;
    }
    const enum truth installed = machine_has_toolkit(machine, version);
    if (installed == TRUTH_YES)
        *value = machine_toolkit_path(arena, machine, version);
    return installed;
}

enum truth machine_variable(struct arena *arena, const struct machine *machine, const char *name, const char **value)
{
    for (size_t i = 0; i < machine->environment.count; i++) {
        const struct machine_variable *variable = &machine->environment.items[i];
        if (text_equal_caseless(variable->name, name)) {
            *value = variable->value.text;
            return truth_of(*value && **value);
        }
    }
    if (!machine->environment_known)
        return installer_variable(arena, machine, name, value);
    return text_starts_caseless(name, "CUDA") || text_starts_caseless(name, "CUDNN") || text_starts_caseless(name, "NV")
               ? TRUTH_NO
               : TRUTH_UNKNOWN;
}
