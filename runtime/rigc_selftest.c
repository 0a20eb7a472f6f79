/* Runs the self-test and words its report. Scripts read the lines that start with ACRES_RIG_SELFTEST. */
#include "rigc_selftest.h"

#include "rigc_math.h"
#include "rigc_verdict.h"

typedef struct {
    rig_writer *write;
    void *context;
} output;

static void put(const output *out, const char *text) {
    if (out->write) out->write(out->context, text);
}

/* A name must not break its line. */
static void put_name(const output *out, const char *name) {
    char piece[32];
    while (*name) {
        size_t length = 0;
        for (; *name && length + 1 < sizeof piece; name++)
            piece[length++] = (char)((unsigned char)*name < ' ' ? '?' : *name);
        piece[length] = '\0';
        put(out, piece);
    }
}

static void put_digits(const output *out, uint32_t number, int fewest) {
    char digits[11];
    char *start = digits + sizeof digits - 1;
    *start = '\0';
    for (; number > 0 || fewest > 0; number /= 10, fewest--)
        *--start = (char)('0' + number % 10);
    put(out, start);
}

static void put_count(const output *out, const char *label, int count) {
    put(out, label);
    put_digits(out, (uint32_t)count, 1);
}

/* Six decimals, and an exponent if the whole part would be long. */
static void put_real(const output *out, rig_real number) {
    if (!rig_is_finite(number)) {
        put(out, "nan");
        return;
    }
    if (number < 0) put(out, "-");
    int exponent = 0;
    for (number = rig_abs(number); number >= RIG_R(1e9); exponent++)
        number /= 10;

    const uint32_t million = 1000000, whole = (uint32_t)number;
    const uint32_t millionths = (uint32_t)((number - (rig_real)whole) * RIG_R(1e6) + RIG_R(0.5));
    put_digits(out, whole + millionths / million, 1);
    put(out, ".");
    put_digits(out, millionths % million, 6);
    if (exponent > 0) put_count(out, "e", exponent);
}

static void put_error(const output *out, const char *label, rig_real error, rig_real unit) {
    put(out, label);
    if (error < RIG_REAL_MAX / 2000)
        put_real(out, error * unit);
    else
        put(out, "nan");
}

static void put_heading(const output *out, const rig_def *rig, bool passed) {
    put(out, "ACRES_RIG_SELFTEST ");
    put_name(out, rig->name);
    put(out, passed ? " PASS" : " FAIL");
}

static void put_ik_line(const output *out, const rig_def *rig, rig_deviation worst) {
    int count = 0;
    for (int i = 0; i < rig->bone_count; i++)
        count += rig->bones[i].ik_reach > 0;
    if (count == 0) return;
    put_count(out, "  IK: ", count);
    put_error(out, count == 1 ? " bone, off by at most " : " bones, off by at most ", worst.position, 1000);
    put_error(out, " mm and ", worst.angle, 180 / RIG_PI);
    put(out, " deg (allowed: 0.2% of the chain's length and 0.2 deg)\n");
}

static void put_worst_line(const output *out, const rig_poses *poses, const rig_verdict *verdict) {
    const rig_def *rig = poses->rig;
    put(out, "  worst: bone \"");
    put_name(out, rig->bones[verdict->worst_bone].name);
    put_count(out, "\" in test pose ", verdict->worst_pose);
    for (int i = 0; i < rig->control_count; i++) {
        put(out, i == 0 ? ": " : " ");
        put_name(out, rig->controls[i].name);
        put(out, "=");
        put_real(out, poses->controls[(size_t)verdict->worst_pose * (size_t)rig->control_count + (size_t)i]);
    }
    put(out, "\n");
}

bool rig_verdict_report(const rig_verdict *verdict, const rig_poses *poses, rig_writer *write,
                        void *context) {
    const output out = {write, context};
    const bool passed = poses->count > 0 && verdict->excess < 1;
    put_heading(&out, poses->rig, passed);
    put_count(&out, " poses=", poses->count);
    put_count(&out, " bones=", poses->rig->bone_count);
    put_error(&out, " max_position_error_mm=", verdict->strict.position, 1000);
    put_error(&out, " max_angle_error_deg=", verdict->strict.angle, 180 / RIG_PI);
    put(&out, "\n");

    if (poses->count == 0) {
        put(&out, "  the map has no test poses\n");
        return false;
    }
    put_ik_line(&out, poses->rig, verdict->ik);
    if (!passed) put_worst_line(&out, poses, verdict);
    return passed;
}

bool rig_selftest(const rig_poses *poses, rig_real *scratch, size_t scratch_count, rig_writer *write,
                  void *context) {
    const rig_def *rig = poses->rig;
    if (!scratch || scratch_count < RIG_SELFTEST_SCRATCH(rig->bone_count)) {
        const output out = {write, context};
        put_heading(&out, rig, false);
        put(&out, " load: the scratch space is too small\n");
        return false;
    }

    rig_rigid *deform = (rig_rigid *)scratch;
    rig_real *matrices = (rig_real *)(deform + rig->bone_count);
    rig_verdict verdict;
    rig_verdict_start(&verdict);
    for (int pose = 0; pose < poses->count; pose++) {
        const size_t first = (size_t)pose * (size_t)rig->control_count;
        const rig_real *controls = poses->controls ? poses->controls + first : NULL;
        rig->evaluate(controls, deform);
        rig_evaluate_matrices(rig, controls, matrices);
        rig_verdict_add(&verdict, poses, pose, deform, matrices);
    }
    return rig_verdict_report(&verdict, poses, write, context);
}

bool rig_selftest_all(const rig_poses *const *list, rig_real *scratch, size_t scratch_count,
                      rig_writer *write, void *context) {
    const output out = {write, context};
    int count = 0, passed = 0;
    for (; list[count]; count++)
        passed += rig_selftest(list[count], scratch, scratch_count, write, context);
    put_count(&out, "ACRES_RIG_SELFTEST_DONE passed=", passed);
    put_count(&out, " of ", count);
    put(&out, "\n");
    return count > 0 && passed == count;
}
