#include "base/noise.h"

HW_INLINE float corner(HwKey key, int column, int row, float dx, float dy)
{
    uint32_t bits = hw_hash(key, column, row);
    float along_x = (float)(int32_t)(bits & 0xffff) * 0x1p-15f - 1;
    float along_y = (float)(int32_t)(bits >> 16) * 0x1p-15f - 1;
    return along_x * dx + along_y * dy;
}

HW_INLINE float gradient_noise(HwKey key, float x, float y)
{
    int column = (int)x - (x < 0), row = (int)y - (y < 0);
    float dx = x - (float)column, dy = y - (float)row;
    float across = dx * dx * (3 - 2 * dx), down = dy * dy * (3 - 2 * dy);
    float top =
        hw_mix(corner(key, column, row, dx, dy), corner(key, column + 1, row, dx - 1, dy), across);
    float bottom = hw_mix(corner(key, column, row + 1, dx, dy - 1),
                          corner(key, column + 1, row + 1, dx - 1, dy - 1), across);
    return hw_mix(top, bottom, down);
}

HW_VECTORISED static void sum_octaves(const HwNoise *noise, float x, float y, float step, int count,
                                      float *restrict out)
{
    float amplitude = 1.25f, along = 1 / noise->wavelength, across = 0;
    for (int octave = 0; octave < noise->octaves; octave++) {
        /* Each octave is turned by 37 degrees, so that no lattice lines up with the grid. */
        float turned = 0.8f * along - 0.6f * across;
        across = 0.6f * along + 0.8f * across;
        along = turned;
        HwKey key = hw_hash(noise->key, octave, 0);
        for (int i = 0; i < count; i++) {
            float at = x + (float)i * step;
            out[i] += amplitude * gradient_noise(key, at * along - y * across + 0.37f,
                                                 at * across + y * along + 0.61f);
        }
        amplitude *= noise->gain;
        along *= 2;
        across *= 2;
    }
}

void hw_noise_row(const HwNoise *noise, float x, float y, float step, int count, float *out)
{
    memset(out, 0, (size_t)count * sizeof *out);
    sum_octaves(noise, x, y, step, count, out);
}

float hw_noise_at(const HwNoise *noise, float x, float y)
{
    float value = 0;
    sum_octaves(noise, x, y, 0, 1, &value);
    return value;
}

/* The last wavelength of a turn fades into what lies before its start, at an even strength. */
void hw_noise_row_round(const HwNoise *noise, float girth, float x, float y, float step, int count,
                        float *out)
{
    hw_noise_row(noise, x, y, step, count, out);
    float fade = girth - hw_min(noise->wavelength, girth / 2);
    for (int i = count - 1; girth > 0 && i >= 0 && x + (float)i * step > fade; i--) {
        float at = x + (float)i * step, share = hw_smoothstep(fade, girth, at);
        out[i] = hw_mix(out[i], hw_noise_at(noise, at - girth, y), share) /
                 sqrtf(1 - 2 * share * (1 - share));
    }
}

float hw_noise_at_round(const HwNoise *noise, float girth, float x, float y)
{
    float value = 0;
    hw_noise_row_round(noise, girth, girth > 0 ? x - girth * floorf(x / girth) : x, y, 0, 1,
                       &value);
    return value;
}
