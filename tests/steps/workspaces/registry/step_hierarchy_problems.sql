{{ outstage.hierarchy_problems(ref("step_registry"), outstage.nested(outstage.lineage(ref("step_registry")))) }}
