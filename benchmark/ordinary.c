// Code as most of a library has it: parsing, containers, checksums, plain loops and a few small nests.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct NAME_entry { struct NAME_entry *next; uint32_t hash; char *key; double value; };
struct NAME_table { struct NAME_entry **slots; size_t size, used; };

uint32_t NAME_hash(const char *key) {
  uint32_t hash = 17;
  while (*key) hash = hash * 31 + (uint8_t)*key++;
  return hash;
}

int NAME_grow(struct NAME_table *table) {
  size_t size = table->size ? 2 * table->size : 16;
  struct NAME_entry **slots = calloc(size, sizeof *slots);
  if (!slots) return -1;
  for (size_t i = 0; i < table->size; i++)
    for (struct NAME_entry *entry = table->slots[i], *next; entry; entry = next) {
      next = entry->next;
      entry->next = slots[entry->hash & (size - 1)];
      slots[entry->hash & (size - 1)] = entry;
    }
  free(table->slots);
  table->slots = slots, table->size = size;
  return 0;
}

int NAME_put(struct NAME_table *table, const char *key, double value) {
  if (table->used >= table->size && NAME_grow(table)) return -1;
  uint32_t hash = NAME_hash(key);
  struct NAME_entry **slot = &table->slots[hash & (table->size - 1)];
  while (*slot && ((*slot)->hash != hash || strcmp((*slot)->key, key))) slot = &(*slot)->next;
  if (!*slot) {
    if (!(*slot = calloc(1, sizeof **slot))) return -1;
    (*slot)->key = strdup(key), (*slot)->hash = hash, table->used++;
  }
  (*slot)->value = value;
  return 0;
}

int NAME_parse(struct NAME_table *table, const char *text) {
  char key[64];
  for (int line = 1; *text; line++) {
    size_t length = 0;
    while (*text == ' ' || *text == '\t') text++;
    while (*text && *text != '=' && *text != '\n' && length + 1 < sizeof key) key[length++] = *text++;
    key[length] = 0;
    if (*text == '=') {
      char *end;
      double value = strtod(text + 1, &end);
      switch (*end) {
        case 'k': value *= 1e3; break;
        case 'M': value *= 1e6; break;
        case '%': value /= 100; break;
        case '\n': case 0: break;
        default: return line;
      }
      if (NAME_put(table, key, value)) return -1;
    }
    while (*text && *text++ != '\n') {}
  }
  return 0;
}

void NAME_sort(int *values, int count) {
  for (int i = 1; i < count; i++) {
    int value = values[i], at = i;
    for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}

size_t NAME_pack(uint8_t *out, const uint32_t *values, size_t count) {
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t rest = values[i];
    for (; rest > 127; rest >>= 7) out[size++] = rest | 128;
    out[size++] = rest;
  }
  return size;
}

float NAME_mix(int16_t *out, const float *left, const float *right, int count, float gain) {
  float peak = 0;
  for (int i = 0; i < count; i++) {
    float sample = (left[i] + right[i]) * gain;
    out[i] = sample > 32767 ? 32767 : sample < -32768 ? -32768 : (int16_t)sample;
  }
  for (int i = 0; i < count; i++) peak = left[i] > peak ? left[i] : peak;
  return peak;
}

void NAME_histogram(uint32_t *counts, const uint8_t *pixels, int width, int height, int pitch) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) counts[pixels[y * pitch + x]]++;
}
