#include "analysis/chains.h"

#include "lower/ik/groups.h"
#include "support/utf8.h"

static void describe_chain(Text *lines, const IkChain *chain, Arena *arena) {
    IkMethod method = chain->choice.method;
    text_format(lines, "  %s\n", utf8_printable(arena, chain->constraint->place));
    if (method == IK_FIXED) text_add(lines, "    fixed: no control reaches it, so it costs nothing\n");
    if (method == IK_EXACT || method == IK_GUARDED)
        text_format(lines, "    exact%s (%s): %zu operations\n", method == IK_EXACT ? "" : " behind a guard",
                    chain->form, chain->exact_operations);
    if (chain->choice.jump)
        text_format(lines, "    jumps to its other branch where Blender does, as %s\n",
                    utf8_printable(arena, chain->choice.jump));
    if (!chain->choice.reason) return;
    text_format(lines, "    iterates%s: at worst %zu steps, about %zu operations\n",
                chain->choice.is_exact_in_range ? " only beyond the controls' ranges"
                : method == IK_GUARDED          ? " elsewhere"
                                                : "",
                chain->most_steps, chain->most_steps * chain->step_operations);
    text_format(lines, "    because %s\n", utf8_printable(arena, chain->choice.reason));
}

void describe_chains(Text *lines, const Program *program, Arena *arena) {
    if (program->chain_count) text_format(lines, "\n%zu IK chains\n", program->chain_count);
    for (size_t i = 0; i < program->chain_count; i++)
        describe_chain(lines, &program->chains[i], arena);
}

const char *advice_on_chains(const Program *program) {
    for (size_t i = 0; i < program->chain_count; i++)
        if (ik_uses_itasc(program->chains[i].constraint))
            return "iTaSC stops as soon as it is within its Precision; lower that to 0.0001, raise its "
                   "Iterations and "
                   "keep the target within reach, or set the armature's IK Solver to Standard";
    return "lock or limit the chain's spare axes, bend it at rest, give it a pole, or keep its target within "
           "reach";
}

bool require_exact_chains(const Program *program, Diag *diag) {
    size_t errors_before = diag->error_count;
    FOR_EACH (const IkChain, chain, program->chains, program->chain_count) {
        if (!chain->choice.reason) continue;
        diag_error(diag, chain->constraint->place,
                   "--ik exact refuses a chain that iterates, as this one does because %s",
                   chain->choice.reason);
        diag_note(diag, "%s",
                  chain->form
                      ? "bend the chain further at rest, raise its Iterations, or narrow the controls' ranges"
                      : "lock the axes that it does not need, or give it a pole");
    }
    return diag->error_count == errors_before;
}
