/**
# Pictures of fields and interfaces

These are the drawing calls of Basilisk View, which `docs/view.md` describes. Loops in `view/` find
the cells that a picture needs, where the fields live. `grid/view/` paints them on the host. */

#include "include/core/rasters.h"
#include "fractions.h"

#include "grid/view/canvas.h"
#include "grid/view/complaints.h"
#include "grid/view/expression.h"
#include "grid/view/figure.h"
#include "grid/view/font.h"
#include "grid/view/legends.h"
#include "grid/view/script.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

#include "include/view/camera.h"
#include "include/view/quantities.h"
#include "include/view/choice.h"
#include "include/view/legends.h"
#include "include/view/fields.h"
#include "include/view/surfaces.h"
#include "include/view/load.h"
#include "include/view/opengl.h"
#ifdef TEGU_PARTICLES
# include "include/view/particles.h"
#endif

#pragma GCC diagnostic pop
