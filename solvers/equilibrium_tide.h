/**
# The equilibrium tide

`equilibrium_tide (tide, t)` stores the height in metres that a sea without inertia would take under the
Moon and the Sun, `t` seconds after the date given to `equilibrium_tide_constituents()`. x is the
longitude and y the latitude, in degrees. Each of three diurnal ($m = 1$) and four semi-diurnal ($m = 2$)
constituents adds
$$ f \gamma A \, G_m(y) \cos(\omega t + m x + \chi + \nu), \qquad G_1 = \sin 2y, \quad G_2 = \cos^2 y. $$
$\gamma$ allows for the yielding of the solid Earth. The phase $\chi$ follows from the mean longitudes
of the Moon, the Sun and the lunar perigee at the date, and takes $t = 0$ as a midnight at Greenwich.
With `Lnodal`, $f$ and $\nu$ allow for the 18.6-year turn of the Moon's orbit; otherwise they are 1 and 0.
The members of `Etide` hold all these, with angles in degrees.

Reference: Arbic, Garner, Hallberg and Simmons (2004), Deep-Sea Res. II 51, 3069--3101. */

#include <time.h>

typedef struct {
  double omega, amp, love, chi, f, nu;
  double Afl; // amp f love
} Etide_t;

struct {
  Etide_t Q1, O1, K1, N2, M2, S2, K2;
} Etide = {0};

const double deg2rad = pi/180.;

// Julian centuries since noon on 1 January 2000.
static double tegu_centuries (const char * date)
{
  struct tm parts = {0};
  int length = 0;
  sscanf (date, "%4d-%2d-%2d %2d:%2d:%2d%n", &parts.tm_year, &parts.tm_mon, &parts.tm_mday,
          &parts.tm_hour, &parts.tm_min, &parts.tm_sec, &length);
  parts.tm_year -= 1900, parts.tm_mon -= 1;
  struct tm given = parts;
  double seconds = timegm (&parts) - 946728000.;
  if (length == 0 || parts.tm_mon != given.tm_mon || parts.tm_mday != given.tm_mday ||
      parts.tm_min != given.tm_min)
    tegu_fatal ("equilibrium_tide_constituents: '%s' is no date of the form 2000-01-31 12:00:00", date);
  return seconds/(36525.*86400.);
}

// The terms of f are multiples of cos kN, and those of nu multiples of sin kN.
typedef struct {
  double f[3], nu[3];
} TeguNodal;

static Etide_t tegu_constituent (double omega, double amplitude, double love, double phase,
                                 const TeguNodal * nodal, double node)
{
  Etide_t c = {omega, amplitude, love, phase, nodal ? 0. : 1., 0., 0.};
  for (int k = 0; nodal && k < 3; k++)
    c.f += nodal->f[k]*cos (k*node), c.nu += nodal->nu[k]*sin (k*node);
  c.Afl = amplitude*c.f*love;
  return c;
}

void equilibrium_tide_constituents (const char * date = "2000-01-01 12:00:00", bool Lnodal = false)
{
  static const TeguNodal series[] = {
    {{1.009, 0.187, -0.015}, {0., 10.8, -1.3}}, {{1.006, 0.115, -0.009}, {0., -8.9, 0.7}},
    {{1., -0.037, 0.}, {0., -2.1, 0.}}, {{1.024, 0.286, 0.008}, {0., -17.7, 0.7}}
  };
  const TeguNodal * O1 = NULL, * K1 = NULL, * M2 = NULL, * K2 = NULL;
  if (Lnodal)
    O1 = series, K1 = series + 1, M2 = series + 2, K2 = series + 3;

  double T = tegu_centuries (date), node = deg2rad*(125.045 - 1934.1363*T);
  double moon = 218.316 + 481267.8812*T, sun = 280.466 + 36000.7698*T;
  double anomaly = moon - (83.353 + 4069.0137*T);
  Etide.Q1 = tegu_constituent (6.495854e-5, 0.019273, 0.695, sun - 2.*moon - anomaly - 90., O1, node);
  Etide.O1 = tegu_constituent (6.759774e-5, 0.100661, 0.695, sun - 2.*moon - 90., O1, node);
  Etide.K1 = tegu_constituent (7.292117e-5, 0.141565, 0.736, sun + 90., K1, node);
  Etide.N2 = tegu_constituent (1.378797e-4, 0.046397, 0.693, 2.*(sun - moon) - anomaly, M2, node);
  Etide.M2 = tegu_constituent (1.405189e-4, 0.242334, 0.693, 2.*(sun - moon), M2, node);
  Etide.S2 = tegu_constituent (1.454441e-4, 0.112743, 0.693, 0., NULL, node);
  Etide.K2 = tegu_constituent (1.458423e-4, 0.030684, 0.693, 2.*sun, K2, node);
}

// The sum of some constituents as a complex number. On the host a long time costs it no digits.
static coord tegu_tidal_phasor (const Etide_t * constituents, int count, double time)
{
  coord sum = {0., 0.};
  for (const Etide_t * c = constituents; c < constituents + count; c++) {
    double phase = c->omega*time + deg2rad*(c->chi + c->nu);
    sum.x += c->Afl*cos (phase), sum.y += c->Afl*sin (phase);
  }
  return sum;
}

void equilibrium_tide (scalar tide, double t)
{
  if (Etide.M2.omega == 0.)
    tegu_fatal ("call equilibrium_tide_constituents() before equilibrium_tide()");
  coord once = tegu_tidal_phasor ((Etide_t[]){Etide.Q1, Etide.O1, Etide.K1}, 3, t);
  coord twice = tegu_tidal_phasor ((Etide_t[]){Etide.N2, Etide.M2, Etide.S2, Etide.K2}, 4, t);
  foreach() {
    double east = deg2rad*x, north = deg2rad*y;
    tide[] = sin (2.*north)*(once.x*cos (east) - once.y*sin (east)) +
      sq (cos (north))*(twice.x*cos (2.*east) - twice.y*sin (2.*east));
  }
}
