{{ outstage.stand_ins(ref("input_whereabouts"), ref("input_catalog")) }}
