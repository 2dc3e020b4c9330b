#include "ast/print/print.h"

static void print_members(Text *out, const Record *record) {
  text_add(out, "{ ");
  EACH(Member, member, record->members) {
    print_declarator(out, member->type, member->name ? member->name : "");
    if (member->bits) {
      text_add(out, " : ");
      print_expression(out, member->bits);
    }
    text_add(out, "%s%s; ", member->attributes ? " " : "",
             member->attributes ? member->attributes : "");
  }
  text_add(out, "}%s", record->attributes ? record->attributes : "");
}

void print_record(Text *out, const Record *record) {
  text_add(out, "%s %s ", record->is_union ? "union" : "struct", record->tag ? record->tag : "");
  print_members(out, record);
}

static void print_qualifiers(Text *out, const Type *type) {
  text_add(out, "%s%s%s%s", type->is_atomic ? "_Atomic " : "", type->is_const ? "const " : "",
           type->is_volatile ? "volatile " : "",
           type->is_restrict && !type->spelling ? "__restrict " : "");
}

static void print_base(Text *out, const Type *type) {
  static const char *const names[] = {"int",  "void",      "_Bool", "char",   "short",      "int",
                                      "long", "long long", "float", "double", "long double"};
  print_qualifiers(out, type);
  if (type->spelling)
    text_add(out, "%s", type->spelling);
  else if (type->record && type->record->tag)
    text_add(out, "%s %s", type->record->is_union ? "union" : "struct", type->record->tag);
  else if (type->record)
    print_record(out, type->record);
  else
    text_add(out, "%s%s", type->is_unsigned ? "unsigned " : "", names[type->kind]);
}

static void print_parameters(Text *out, const Type *function) {
  text_add(out, "(");
  EACH(Symbol, parameter, function->parameters) {
    text_add(out, "%s", parameter_at ? ", " : "");
    print_declarator(out, parameter->type, parameter->name ? parameter->name : "");
    if (parameter->usage.may_be_unused && parameter->name)
      text_add(out, " __attribute__((unused))");
  }
  if (function->is_variadic)
    text_add(out, ", ...");
  text_add(out, "%s)", function->has_prototype && !function->parameters.count ? "void" : "");
}

static bool is_derived(const Type *type) {
  return type->base && !type->spelling;
}

static bool needs_parentheses(const Type *pointer) {
  return is_derived(pointer->base) && pointer->base->kind != TYPE_POINTER;
}

static void print_before_name(Text *out, const Type *type, bool is_followed) {
  if (!is_derived(type)) {
    print_base(out, type);
    text_add(out, "%s", is_followed ? " " : "");
    return;
  }
  print_before_name(out, type->base, true);
  if (type->kind == TYPE_POINTER) {
    text_add(out, "%s*", needs_parentheses(type) ? "(" : "");
    print_qualifiers(out, type);
  }
}

static void print_after_name(Text *out, const Type *type) {
  for (; is_derived(type); type = type->base)
    if (type->kind == TYPE_FUNCTION)
      print_parameters(out, type);
    else if (type->kind == TYPE_POINTER)
      text_add(out, "%s", needs_parentheses(type) ? ")" : "");
    else if (type->length >= 0)
      text_add(out, "[%lld]", (long long)type->length);
    else {
      text_add(out, "[");
      if (type->length_node)
        print_expression(out, type->length_node);
      text_add(out, "]");
    }
}

void print_declarator(Text *out, const Type *type, const char *name) {
  print_before_name(out, type, *name);
  text_add(out, "%s", name);
  print_after_name(out, type);
}
