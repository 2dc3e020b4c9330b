/**
# A field for forces

A header that adds to the acceleration `a` of the faces includes this one, which turns the constant
`a` into a field. The flow solver clears that field at each step. */

event defaults (i = 0)
{
  if (is_constant (a.x)) {
    face vector total = new face vector;
    reset ((scalar *){total}, 0.);
    a = total;
  }
}
