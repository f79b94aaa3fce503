{{ outstage.hierarchy_problems(ref("step_standing_entries"), outstage.nested(outstage.lineage(ref("step_standing_entries")))) }}
