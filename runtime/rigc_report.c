/* The self-test as text. Scripts read the lines that start with ACRES_RIG_SELFTEST. */
#include "rigc_report.h"

#include "rigc_math.h"
#include "rigc_verdict.h"

typedef struct {
    rig_writer *write;
    void *context;
} report;

static void put(const report *out, const char *text) {
    if (out->write) out->write(out->context, text);
}

/* A name must not break its line. */
static void put_name(const report *out, const char *name) {
    char piece[32];
    while (*name) {
        size_t length = 0;
        for (; *name && length + 1 < sizeof piece; name++)
            piece[length++] = (char)((unsigned char)*name < ' ' ? '?' : *name);
        piece[length] = '\0';
        put(out, piece);
    }
}

static void put_digits(const report *out, uint32_t number, int fewest) {
    char digits[11];
    char *start = digits + sizeof digits - 1;
    *start = '\0';
    for (; number > 0 || fewest > 0; number /= 10, fewest--)
        *--start = (char)('0' + number % 10);
    put(out, start);
}

static void put_count(const report *out, const char *label, int count) {
    put(out, label);
    put_digits(out, (uint32_t)count, 1);
}

/* Six decimals, and an exponent if the whole part would be long. */
static void put_real(const report *out, rig_real number) {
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

static void put_error(const report *out, const char *label, rig_real error, rig_real unit) {
    put(out, label);
    if (error < RIG_REAL_MAX / 2000)
        put_real(out, error * unit);
    else
        put(out, "nan");
}

static void put_heading(const report *out, const rig_def *rig, bool passed) {
    put(out, "ACRES_RIG_SELFTEST ");
    put_name(out, rig->name);
    put(out, passed ? " PASS" : " FAIL");
}

static void put_ik_line(const report *out, const rig_def *rig, rig_deviation worst) {
    int count = 0;
    for (int i = 0; i < rig->bone_count; i++)
        count += rig->bones[i].ik_reach > 0;
    if (count == 0) return;
    put_count(out, count == rig->bone_count ? "  IK: no bone counts in the line above; " : "  IK: ", count);
    put_error(out, count == 1 ? " bone, off by at most " : " bones, off by at most ", worst.position, 1000);
    put_error(out, " mm and ", worst.angle, 180 / RIG_PI);
    put(out, " deg (allowed: 0.2% of the chain's length and 0.2 deg)\n");
}

static void put_controls(const report *out, const rig_def *rig, const rig_real *controls, size_t first) {
    for (int i = 0; i < rig->control_count; i++) {
        put(out, i == 0 ? ": " : " ");
        put_name(out, rig->controls[i].name);
        put(out, "=");
        put_real(out, controls[first + (size_t)i]);
    }
    put(out, "\n");
}

static void put_worst_line(const report *out, const rig_poses *poses, const rig_verdict *verdict) {
    const rig_def *rig = poses->rig;
    put(out, "  worst: bone \"");
    put_name(out, rig->bones[verdict->worst_bone].name);
    put_count(out, "\" in test pose ", verdict->worst_pose);
    put_controls(out, rig, poses->controls, (size_t)verdict->worst_pose * (size_t)rig->control_count);
}

static void put_check_lines(const report *out, const rig_poses *poses, const rig_verdict *verdict) {
    put_count(out, "  checks: ", poses->check_count - verdict->failed_checks);
    put_count(out, " of ", poses->check_count);
    put_error(out, " hold, off by at most ", verdict->check_error, 1000);
    put(out, " mm\n");
    if (verdict->failed_checks == 0) return;

    const rig_check *check = &poses->checks[verdict->worst_check];
    put(out, "  worst: check \"");
    put_name(out, check->name);
    put(out, "\" on bone \"");
    put_name(out, poses->rig->bones[check->bone].name);
    put_error(out, "\" is off by ", verdict->worst_check_error, 1000);
    put_error(out, " mm (allowed: ", check->tolerance + poses->rounding, 1000);
    put(out, " mm)");
    put_controls(out, poses->rig, check->controls, 0);
}

static void put_tally(const report *out, const char *label, size_t failed, size_t count, const char *end) {
    put(out, label);
    put_digits(out, (uint32_t)(count - failed), 1);
    put(out, " of ");
    put_digits(out, (uint32_t)count, 1);
    put(out, end);
}

static void put_output_lines(const report *out, const rig_poses *poses, const rig_verdict *verdict) {
    put_tally(out, "  outputs: ", verdict->failed_outputs, poses->reading_count, " values match\n");
    const rig_reading *reading = verdict->worst_reading;
    if (!reading) return;

    put(out, "  worst: output \"");
    put_name(out, poses->rig->outputs[reading->output].name);
    put_error(out, "\" is ", verdict->worst_output_value, 1);
    put(out, reading->check ? ", where check \"" : ", where a test pose");
    if (reading->check) put_name(out, reading->check);
    put_error(out, reading->check ? "\" has " : " has ", reading->value, 1);
    put_controls(out, poses->rig, reading->controls, 0);
}

static void put_sample_lines(const report *out, const rig_poses *poses, const rig_verdict *verdict) {
    put_tally(out, "  sequences: ", verdict->failed_samples, poses->sample_count, " samples match\n");
    const rig_sample *sample = verdict->worst_sample;
    if (!sample) return;

    const rig_sequence *sequence = &poses->rig->sequences[sample->sequence];
    put(out, "  worst: sequence \"");
    put_name(out, sequence->name);
    put_error(out, "\" on frame ", sequence->first_frame + sample->seconds * sequence->fps, 1);
    put(out, ": ");
    put_name(out, poses->rig->controls[sequence->tracks[sample->track].control].name);
    put_error(out, "=", poses->play(sequence, sample->track, sample->seconds), 1);
    put_error(out, ", where Blender has ", sample->value, 1);
    put(out, "\n");
}

void rig_report_verdict(const rig_verdict *verdict, const rig_poses *poses, rig_writer *write,
                        void *context) {
    const report out = {write, context};
    put_heading(&out, poses->rig, rig_verdict_passes(verdict, poses));
    put_count(&out, " poses=", poses->count);
    put_count(&out, " bones=", poses->rig->bone_count);
    put_error(&out, " max_position_error_mm=", verdict->error.position, 1000);
    put_error(&out, " max_angle_error_deg=", verdict->error.angle, 180 / RIG_PI);
    put(&out, "\n");

    if (poses->count > 0)
        put_ik_line(&out, poses->rig, verdict->ik_error);
    else
        put(&out, "  the map has no test poses\n");
    if (poses->rounding > 0) {
        put_error(&out, "  rounding: positions are allowed ", poses->rounding, 1000);
        put(&out, " mm more, which is Blender's own rounding at this machine's size\n");
    }
    if (verdict->excess >= 1) put_worst_line(&out, poses, verdict);
    if (poses->check_count > 0) put_check_lines(&out, poses, verdict);
    if (poses->reading_count > 0) put_output_lines(&out, poses, verdict);
    if (poses->sample_count > 0) put_sample_lines(&out, poses, verdict);
}

bool rig_selftest(const rig_poses *poses, rig_real *scratch, size_t scratch_count, rig_writer *write,
                  void *context) {
    if (!scratch || scratch_count < RIG_SELFTEST_SCRATCH(poses->rig->bone_count)) {
        const report out = {write, context};
        put_heading(&out, poses->rig, false);
        put(&out, " load: the scratch space is too small\n");
        return false;
    }
    rig_verdict verdict;
    const bool passed = rig_selftest_measure(poses, scratch, scratch_count, &verdict);
    rig_report_verdict(&verdict, poses, write, context);
    return passed;
}

bool rig_selftest_all(const rig_poses *const *list, rig_real *scratch, size_t scratch_count,
                      rig_writer *write, void *context) {
    const report out = {write, context};
    int count = 0, passed = 0;
    for (; list[count]; count++)
        passed += rig_selftest(list[count], scratch, scratch_count, write, context);
    put_count(&out, "ACRES_RIG_SELFTEST_DONE passed=", passed);
    put_count(&out, " of ", count);
    put(&out, "\n");
    return count > 0 && passed == count;
}
