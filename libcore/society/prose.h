/* Small helps for writing English in Markdown. */
#pragma once

#include <glib.h>

/* Appends `form`, with each {key} replaced by the text after that key among the further arguments,
 * which end with NULL. Texts are escaped, so a name is never markup. {Key} begins with a capital.
 */
#define hw_say(out, form, ...) hw_say_pairs(out, form, (const char *const[]){__VA_ARGS__})
void hw_say_pairs(GString *out, const char *form, const char *const *pairs);

/* "a", "a and b", "a, b and c". The caller frees it. */
char *hw_list_in_words(const GPtrArray *items);

/* To two digits, with commas: "12,000". The caller frees it. */
char *hw_count_in_words(double count);
