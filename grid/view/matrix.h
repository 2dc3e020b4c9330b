// Transformations of homogeneous coordinates, and rotations as quaternions.
#ifndef TEGU_GRID_VIEW_MATRIX_H
#define TEGU_GRID_VIEW_MATRIX_H

// `at[row][column]`. It acts on columns, so the right factor of a product acts first.
typedef struct {
  double at[4][4];
} TeguTransform;

TeguTransform tegu_matrix_product(const TeguTransform *left, const TeguTransform *right);
TeguTransform tegu_translation(double x, double y, double z);
TeguTransform tegu_scaling(double x, double y, double z);
// In the plane at `distance` from the origin, along a normal of any length but zero.
TeguTransform tegu_mirror_image(const double normal[3], double distance);
// For an eye at the origin that looks down z. The angle is the vertical one, in degrees.
TeguTransform tegu_perspective(double angle, double aspect, double nearest, double farthest);

typedef struct {
  double x, y, z, w;
} TeguQuaternion;

// About an axis of any length. Without an axis, nothing turns.
TeguQuaternion tegu_turn(double x, double y, double z, double radians);
TeguQuaternion tegu_quaternion_product(TeguQuaternion left, TeguQuaternion right);
TeguTransform tegu_rotation(TeguQuaternion q);

static inline double tegu_row_times_point(const double row[4], const double point[3]) {
  return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
}

#endif
