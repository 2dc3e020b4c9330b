#include "grid/view/matrix.h"

#include <math.h>

TeguTransform tegu_matrix_product(const TeguTransform *left, const TeguTransform *right) {
  TeguTransform product = {0};
  for (int row = 0; row < 4; row++)
    for (int column = 0; column < 4; column++)
      for (int k = 0; k < 4; k++)
        product.at[row][column] += left->at[row][k] * right->at[k][column];
  return product;
}

TeguTransform tegu_translation(double x, double y, double z) {
  return (TeguTransform){{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, z}, {0, 0, 0, 1}}};
}

TeguTransform tegu_scaling(double x, double y, double z) {
  return (TeguTransform){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}, {0, 0, 0, 1}}};
}

TeguTransform tegu_mirror_image(const double normal[3], double distance) {
  const double length = hypot(hypot(normal[0], normal[1]), normal[2]);
  TeguTransform image = tegu_scaling(1, 1, 1);
  for (int row = 0; row < 3; row++) {
    const double twice = 2 * normal[row] / length;
    for (int column = 0; column < 3; column++)
      image.at[row][column] -= twice * normal[column] / length;
    image.at[row][3] = twice * distance;
  }
  return image;
}

TeguTransform tegu_perspective(double angle, double aspect, double nearest, double farthest) {
  const double focus = 1 / tan(angle * M_PI / 360), range = nearest - farthest;
  return (TeguTransform){{{focus / aspect, 0, 0, 0},
                          {0, focus, 0, 0},
                          {0, 0, (nearest + farthest) / range, 2 * nearest * farthest / range},
                          {0, 0, -1, 0}}};
}

TeguQuaternion tegu_turn(double x, double y, double z, double radians) {
  const double length = hypot(hypot(x, y), z);
  if (length == 0)
    return (TeguQuaternion){0, 0, 0, 1};
  const double scale = sin(radians / 2) / length;
  return (TeguQuaternion){scale * x, scale * y, scale * z, cos(radians / 2)};
}

TeguQuaternion tegu_quaternion_product(TeguQuaternion left, TeguQuaternion right) {
  const TeguQuaternion a = left, b = right;
  return (TeguQuaternion){
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

// I + 2 w K + 2 K K, where K takes the cross product with the vector part.
TeguTransform tegu_rotation(TeguQuaternion q) {
  const TeguTransform cross = {{{0, -q.z, q.y, 0}, {q.z, 0, -q.x, 0}, {-q.y, q.x, 0, 0}, {0}}};
  const TeguTransform twice = tegu_matrix_product(&cross, &cross);
  TeguTransform rotation = tegu_scaling(1, 1, 1);
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      rotation.at[row][column] += 2 * (q.w * cross.at[row][column] + twice.at[row][column]);
  return rotation;
}
