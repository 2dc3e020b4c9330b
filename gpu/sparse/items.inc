// A kernel over items: what it needs beside the names of a pass.

#define TG_LANES 1
#define TG_LANE 0

#ifdef TEGU_HOST
#define TG_APART static __attribute__((noinline, pure))
#else
#define TG_APART static __device__ __attribute__((noinline, pure))
#endif

// A finder defines these.
#define mesh_leaf(...) tg_mesh_leaf(&tg_args.inputs->mesh, __VA_ARGS__)
#define mesh_index(...) tg_mesh_index(&tg_args.inputs->mesh, __VA_ARGS__)
#define mesh_cell(...) tg_mesh_cell(&tg_args.inputs->mesh, __VA_ARGS__)
