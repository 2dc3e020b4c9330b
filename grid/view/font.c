// A glyph is strokes on a lattice, with a space between strokes. A point is a digit and a letter:
// the digit is x, from 0 to 8, and the letter is y, where a is the foot of a descender, e the
// baseline, m the top of a small letter and q that of a capital. The pen passes through points with
// a small letter. A capital makes the point the control of a parabolic arc, and between two such
// points the pen passes through their middle.
#include "grid/view/font.h"

#include "grid/view/canvas.h"

#include <ctype.h>
#include <string.h>

#define BOWL_LEFT "8k7M4m0M0i0E4e7E8g"
#define BOWL_RIGHT "0k1M4m8M8i8E4e1E0g"
#define SMALL_O "4m0M0i0E4e8E8i8M4m"
#define LARGE_O "4q0Q0l0j0E4e8E8j8l8Q4q"
#define LARGE_P "0e0q4q8Q8n8J4j0j"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): glyphs are joined from shared strokes
static const char *const ascii[128] = {
    ['!'] = "4q4i 4e4f",
    ['"'] = "2r2n 6r6n",
    ['#'] = "3q2e 6q5e 0m8m 0i8i",
    ['$'] = "8o7P4p0P0M4k8I8F4f1F0g 4r4d",
    ['%'] = "0e8q 2q0Q0M3M3Q2q 6e8E8I5I5E6e",
    ['&'] = "8e2m0Q4q7Q5M2k0I0E3e6E8j",
    ['\''] = "4r4n",
    ['('] = "6r3O3j3E6b",
    [')'] = "2r5O5j5E2b",
    ['*'] = "4o4g 1m7i 1i7m",
    ['+'] = "4n4f 0j8j",
    [','] = "5e4e4f5f5e5C3b",
    ['-'] = "1j7j",
    ['.'] = "4e4f5f5e4e",
    ['/'] = "1c7r",
    ['0'] = "4q0Q0k0E4e8E8k8Q4q 4j4l",
    ['1'] = "1n4q4e 1e7e",
    ['2'] = "0o1Q4q8Q8n8L5j0e8e",
    ['3'] = "0o1Q4q7Q7n7L3l8L8h8E4e1E0g",
    ['4'] = "6e6q0h8h",
    ['5'] = "7q1q1k2L4l8L8i8E4e1E0g",
    ['6'] = "6q0P0i0E4e8E8i8L4l1L0i",
    ['7'] = "0q8q3e",
    ['8'] = "4l1L1Q4q7Q7L4l0L0E4e8E8L4l",
    ['9'] = "2e8F8m8Q4q0Q0m0J4j7J8m",
    [':'] = "4e4f5f5e4e 4l4m5m5l4l",
    [';'] = "5e4e4f5f5e5C3b 4l4m5m5l4l",
    ['<'] = "8n0j8f",
    ['='] = "0l8l 0h8h",
    ['>'] = "0n8j0f",
    ['?'] = "1o1Q4q8Q8M4L4i 4e4f",
    ['@'] = "6l5M2M2H5H6j 6m6i6G8H8l8Q4q0Q0k0D4d6d",
    ['A'] = "0e4q8e 1h7h",
    ['B'] = "0e0q4q7Q7n7L4l0l 4l8L8h8E4e0e",
    ['C'] = "8o7Q4q0Q0l0j0E4e7E8g",
    ['D'] = "0e0q3q8Q8k8E3e0e",
    ['E'] = "8q1q1e8e 1k7k",
    ['F'] = "8q1q1e 1k7k",
    ['G'] = "8o7Q4q0Q0l0j0E4e8E8h8j4j",
    ['H'] = "0e0q 8e8q 0k8k",
    ['I'] = "1q7q 4q4e 1e7e",
    ['J'] = "3q7q7i7E4e0E0h",
    ['K'] = "1e1q 8q1i 3k8e",
    ['L'] = "1q1e8e",
    ['M'] = "0e0q4i8q8e",
    ['N'] = "0e0q8e8q",
    ['O'] = LARGE_O,
    ['P'] = LARGE_P,
    ['Q'] = LARGE_O " 5h8c",
    ['R'] = LARGE_P " 4j8e",
    ['S'] = "8o7Q4q0Q0n0L4k8J8h8E4e1E0g",
    ['T'] = "0q8q 4q4e",
    ['U'] = "0q0i0E4e8E8i8q",
    ['V'] = "0q4e8q",
    ['W'] = "0q2e4m6e8q",
    ['X'] = "0e8q 0q8e",
    ['Y'] = "0q4j8q 4j4e",
    ['Z'] = "0q8q0e8e",
    ['['] = "6r3r3b6b",
    ['\\'] = "1r7c",
    [']'] = "2r5r5b2b",
    ['^'] = "1m4q7m",
    ['_'] = "0c8c",
    ['`'] = "3r5o",
    ['a'] = "1l2M4m8M8j8e 8j3j0J0g0E3e6E8h",
    ['b'] = "0q0e " BOWL_RIGHT,
    ['c'] = "7l6M4m0M0i0E4e6E7f",
    ['d'] = "8q8e " BOWL_LEFT,
    ['e'] = "0i8i8M4m0M0i0E4e6E7f",
    ['f'] = "8q6q3Q3n3e 0m7m",
    ['g'] = "8m8e8A4a2A1b " BOWL_LEFT,
    ['h'] = "0q0e 0j2M5m8M8j8e",
    ['i'] = "1m4m4e 1e7e 4p4q",
    ['j'] = "2m6m6d6A3a1a 6p6q",
    ['k'] = "1q1e 7m1h 3j8e",
    ['l'] = "1q4q4g4E6e8e",
    ['m'] = "0m0e 0k1M2m4M4k4e 4k5M6m8M8k8e",
    ['n'] = "0m0e 0j2M5m8M8j8e",
    ['o'] = SMALL_O,
    ['p'] = "0m0a " BOWL_RIGHT,
    ['q'] = "8m8a " BOWL_LEFT,
    ['r'] = "2m2e 2i3M6m7M8l",
    ['s'] = "7l6M4m1M1k1J4i8H8g8E4e2E1f",
    ['t'] = "3p3h3E6e8e 0m7m",
    ['u'] = "8m8e 8h6E3e0E0h0m",
    ['v'] = "0m4e8m",
    ['w'] = "0m2e4k6e8m",
    ['x'] = "0e8m 0m8e",
    ['y'] = "0m4e 8m4e2A0a",
    ['z'] = "1m7m1e7e",
    ['{'] = "7r4R4o4J2j4J4e4B7b",
    ['|'] = "4r4b",
    ['}'] = "1r4R4o4J6j4J4e4B1b",
    ['~'] = "0i2M4j6G8k",
};

// What captions of flows most often need beyond ASCII.
static const char *const others[][2] = {
    {"α", "8m6E3e0E0i0M3m6M7E8e"},
    {"β", "1a1n1Q4q7Q7L3l8L8E4e2E1g"},
    {"γ", "0m3M4e4a 8m4e"},
    {"δ", "7q2q0P4m8K8h8E4e0E0h0L4m"},
    {"ε", "7l6M1M1I5i0I0E6E7f"},
    {"θ", "4q1Q1k1E4e7E7k7Q4q 1k7k"},
    {"κ", "1m1e 7m1i7e"},
    {"λ", "1q3Q4m8e 4m0e"},
    {"μ", "0m0a 0h0E3e6E7h 7m7f7E8e"},
    {"ν", "0m3e8H7m"},
    {"π", "0m8m 2m2e 6m6f6E8e"},
    {"ρ", "0a0i " SMALL_O},
    {"σ", "8m4m0M0i0E4e7E7i7L4m"},
    {"τ", "0m8m 4m4g4E7e"},
    {"φ", SMALL_O " 4q4a"},
    {"ψ", "0m0i0E4e8E8i8m 4p4a"},
    {"ω", "2m0K0E2e4E4j4E6e8E8K6m"},
    {"Δ", "0e4q8e0e"},
    {"°", "4q2Q2M6M6Q4q"},
    {"²", "2q3R6R6O2l6l"},
    {"×", "1g7m 1m7g"},
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static const char *after_character(const char *text) {
  do
    text++;
  while ((*text & 0xc0) == 0x80);
  return text;
}

static const char *glyph_at(const char *text) {
  if ((unsigned char)*text < 128)
    return ascii[(unsigned char)*text] ? ascii[(unsigned char)*text] : "";
  for (size_t at = 0; at < sizeof others / sizeof *others; at++)
    if (strncmp(text, others[at][0], strlen(others[at][0])) == 0)
      return others[at][1];
  return "1e1q7q7e1e";
}

typedef struct {
  double x, y;
} Place;

typedef struct {
  coord start, right, up;
  Place letter; // where the present one stands
} Page;

static Place place_of(const char *point) {
  return (Place){0.18 + 0.08 * (point[0] - '0'),
                 TEGU_CAPITAL_HEIGHT / 12 * (tolower(point[1]) - 'e')};
}

static Place toward(Place from, Place to, double share) {
  return (Place){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

static void move_pen(const Page *page, Place place) {
  const double x = page->letter.x + place.x, y = page->letter.y + place.y;
  tegu_canvas_vertex(page->start.x + x * page->right.x + y * page->up.x,
                     page->start.y + x * page->right.y + y * page->up.y,
                     page->start.z + x * page->right.z + y * page->up.z);
}

// Returns what follows the stroke.
static const char *draw_stroke(const Page *page, const char *point) {
  enum { CHORDS = 5 };
  Place pen = {0};
  tegu_canvas_begin(TEGU_LINE_STRIP);
  for (; isdigit(*point); point += 2) {
    const Place here = place_of(point);
    if (islower(point[1])) {
      move_pen(page, pen = here);
      continue;
    }
    const Place start = pen, end = toward(here, place_of(point + 2), islower(point[3]) ? 1 : 0.5);
    for (int chord = 1; chord <= CHORDS; chord++) {
      const double share = (double)chord / CHORDS;
      move_pen(page, pen = toward(toward(start, here, share), toward(here, end, share), share));
    }
  }
  tegu_canvas_end();
  return point + (*point == ' ');
}

void tegu_draw_text(const char *text, coord start, coord right, coord up) {
  Page page = {start, right, up, {0, 0}};
  for (; text && *text; text = after_character(text)) {
    for (const char *strokes = glyph_at(text); *strokes;)
      strokes = draw_stroke(&page, strokes);
    page.letter.x++;
    if (*text == '\n')
      page.letter = (Place){0, page.letter.y - TEGU_LINE_HEIGHT};
  }
}

int tegu_text_width(const char *text) {
  int widest = 0;
  for (int width = 0; text && *text; text = after_character(text)) {
    width = *text == '\n' ? 0 : width + 1;
    widest = width > widest ? width : widest;
  }
  return widest;
}
