/* Internal. The self-test's lines, for the compiler to write about a verdict of its own. */
#ifndef RIGC_REPORT_H
#define RIGC_REPORT_H

#include "rigc_selftest.h"

#ifdef __cplusplus
extern "C" {
#endif

#define rig_report_verdict RIG_LINK_NAME(rig_report_verdict)

void rig_report_verdict(const rig_verdict *verdict, const rig_poses *poses, rig_writer *write, void *context);

#ifdef __cplusplus
}
#endif

#endif
