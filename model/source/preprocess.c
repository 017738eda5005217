#include "model/source/preprocess.h"

#include "base/path.h"
#include "base/version.h"

static void define(struct arena *arena, struct map *macros, const char *name, const char *body)
{
    struct macro *macro = NEW(arena, struct macro);
    *macro = (struct macro){TRUTH_YES, body};
    map_put(arena, macros, name, macro);
}

static void define_for_nvcc(struct arena *arena, struct map *macros, int toolkit)
{
    define(arena, macros, "__CUDACC__", "1");
    define(arena, macros, "__NVCC__", "1");
    if (toolkit < VERSION(7, 5))
        return;
    define(arena, macros, "__CUDACC_VER_MAJOR__", text_format(arena, "%d", version_major(toolkit)));
    define(arena, macros, "__CUDACC_VER_MINOR__", text_format(arena, "%d", version_minor(toolkit)));
}

static void define_for_system(struct arena *arena, struct map *macros, const struct code_settings *settings)
{
    if (settings->is_for_linux) {
        define(arena, macros, "__linux__", "1");
        define(arena, macros, "__GNUC__", NULL);
        return;
    }
    define(arena, macros, "_WIN32", "1");
    define(arena, macros, "_MSC_VER", NULL);
    define(arena, macros, settings->is_32_bit ? "_M_IX86" : "_M_X64", NULL);
    if (!settings->is_32_bit)
        define(arena, macros, "_WIN64", "1");
}

const struct map *code_predefined(struct arena *arena, const struct code_settings *settings)
{
    static const char *const absent[] = {
        "__CUDACC__",
        "__NVCC__",
        "__CUDACC_RTC__",
        "__CUDACC_VER_MAJOR__",
        "__CUDACC_VER_MINOR__",
        "__CUDA_ARCH__",
        "__GNUC__",
        "__clang__",
        "__linux__",
        "__APPLE__",
        "__HIPCC__",
        "_WIN32",
        "_MSC_VER",
        "_WIN64",
        "_M_X64",
        "_M_IX86",
        "__DEVICE_EMULATION__",
    };
    static const struct macro undefined = {TRUTH_NO, NULL};
    struct map *macros = NEW(arena, struct map);
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        map_put(arena, macros, absent[i], &undefined);
    define_for_system(arena, macros, settings);
    if (settings->for_nvcc) {
        define(arena, macros, "__cplusplus", NULL);
        define_for_nvcc(arena, macros, settings->toolkit);
    }

    const char *version =
        text_format(arena, "%d", version_major(settings->toolkit) * 1000 + version_minor(settings->toolkit) * 10);
    define(arena, macros, "CUDART_VERSION", version);
    define(arena, macros, "__CUDART_API_VERSION", version);
    define(arena, macros, "CUDA_VERSION", version);

    for (size_t i = 0; i < settings->defines.count; i++) {
        const char *text = settings->defines.items[i];
        const char *equals = strchr(text, '=');
        define(arena, macros, text_slice(arena, text, strcspn(text, "=(")), equals ? equals + 1 : "1");
    }
    return macros;
}

/* Names that the compiler, or a header of the system or of a library, is likely to own. */
static bool may_come_from_outside(const char *name)
{
    static const char *const prefixes[] = {"__cpp", "__has",   "_HAS_",   "__CUDA",  "__NV", "_MSC",
                                           "_MSVC", "_WIN32_", "_M_",     "_CCCL",   "_CG_", "CU_",
                                           "CUB_",  "CCCL",    "THRUST_", "CUDART_", "cuda", "__cplusplus"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (*name == *prefixes[i] && text_starts(name, prefixes[i]))
            return true;
    static const char *const parts[] = {"_VERSION", "_VER_", "_MAJOR", "_MINOR"};
    for (const char *at = name; *at; at++)
        for (size_t i = 0; *at == '_' && i < COUNT_OF(parts); i++)
            if (at[1] == parts[i][1] && text_starts(at, parts[i]))
                return true;
    return false;
}

/* NVIDIA's helper_cuda.h, of which many projects have a copy, tests these to see which libraries are in use. */
static const struct {
    const char *macro;
    const char *headers;
} signatures[] = {
    {"__CUDA_RUNTIME_H__", "cuda_runtime.h"},
    {"__DRIVER_TYPES_H__", "cuda_runtime.h cuda_runtime_api.h driver_types.h"},
    {"__cuda_cuda_h__", "cuda.h"},
    {"_CUFFT_H_", "cufft.h cufftXt.h"},
};

/* nvcc includes cuda_runtime.h unasked. */
enum { IMPLICIT_SIGNATURES = 1 << 0 | 1 << 1 };

static bool has_signature(const struct compiler_pass *pass, const char *name)
{
    for (size_t i = 0; *name == '_' && i < COUNT_OF(signatures); i++)
        if (pass->toolkit_headers >> i & 1 && text_equal(name, signatures[i].macro))
            return true;
    return false;
}

static struct macro find_macro(void *context, const char *name)
{
    struct compiler_pass *pass = context;
    const struct macro *macro = map_get(pass->predefined, name);
    if (!macro && has_signature(pass, name))
        return (struct macro){TRUTH_YES, NULL};
    if (!macro) {
        const bool may_exist = pass->lacks_own_header || pass->settings->defines_incomplete;
        return (struct macro){may_exist || may_come_from_outside(name) ? TRUTH_UNKNOWN : TRUTH_NO, NULL};
    }
    if (text_equal(name, "__CUDA_ARCH__")) {
        pass->asked_architecture = true;
        if (pass->architecture != HOST_PASS)
            return (struct macro){TRUTH_YES,
                                  pass->architecture ? text_format(pass->arena, "%d0", pass->architecture) : NULL};
    }
    /* Only cuda.h defines this, so a guard on it may not do what it was meant to. Neither branch is blamed. */
    if (pass->lacks_driver_header && text_equal(name, "CUDA_VERSION"))
        return (struct macro){0};
    return *macro;
}

static bool is_standard_header(const char *name)
{
    static const char *const names[] = {"assert.h",  "conio.h",  "ctype.h",    "direct.h",  "errno.h",  "fcntl.h",
                                        "float.h",   "intrin.h", "inttypes.h", "io.h",      "limits.h", "malloc.h",
                                        "math.h",    "memory.h", "omp.h",      "process.h", "signal.h", "stdarg.h",
                                        "stdbool.h", "stddef.h", "stdint.h",   "stdio.h",   "stdlib.h", "string.h",
                                        "tchar.h",   "time.h",   "wchar.h",    "windows.h"};
    if ((*name && !strpbrk(name, "./")) || text_starts_caseless(name, "sys/"))
        return true;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (to_lower(*name) == *names[i] && text_equal_caseless(name, names[i]))
            return true;
    return false;
}

bool is_toolkit_header(const char *name)
{
    static const char *const prefixes[] = {
        "cuda.h",
        "cuda_runtime",
        "cuda_fp",
        "cuda_bf16",
        "cuda_gl_",
        "cuda_d3d",
        "cuda_profiler",
        "cuda_device_",
        "cuda_texture_",
        "cuda/",
        "cublas",
        "cufft",
        "curand",
        "cusparse",
        "cusolver",
        "cudnn.h",
        "cuComplex",
        "thrust/",
        "cub/",
        "device_launch_",
        "device_func",
        "device_atomic_",
        "sm_",
        "math_func",
        "math_constants",
        "vector_types",
        "vector_func",
        "driver_types",
        "host_defines",
        "builtin_types",
        "cooperative_groups",
        "texture_fetch_",
        "texture_types",
        "mma.h",
        "nvrtc.h",
        "nvml.h",
        "npp",
        "helper_",
        "cutil",
    };
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (to_lower(*name) == *prefixes[i] && text_starts_caseless(name, prefixes[i]))
            return true;
    return false;
}

static void include_outside(void *context, const struct outside_header *header)
{
    struct compiler_pass *pass = context;
    const char *name = header->directive->name;
    if (is_standard_header(name))
        return;
    ARRAY_PUSH(pass->arena, &pass->outside, *header);
    pass->lacks_driver_header &=
        text_starts_caseless(name, "cuda_runtime") || text_starts_caseless(name, "device_launch_");
    if (header->presence != PRESENCE_CERTAIN)
        return;
    if (!is_toolkit_header(name)) {
        pass->lacks_foreign_header = true;
        pass->lacks_own_header |= !header->directive->angled;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        pass->toolkit_headers |= (unsigned)text_in_words(name, signatures[i].headers) << i;
}

void preprocess(struct compiler_pass *pass, const struct code_graph *graph, struct code_roots roots)
{
    pass->lacks_driver_header = true;
    pass->toolkit_headers = pass->settings->for_nvcc ? IMPLICIT_SIGNATURES : 0;
    pass->unit = unit_walk(pass->arena, graph, roots, (struct surroundings){{find_macro, pass}, include_outside});
}

bool pass_may_define(const struct compiler_pass *pass, const char *name)
{
    return map_get(pass->predefined, name) || unit_may_define(&pass->unit, name);
}
