{{ outstage.watermark_range(
    ref("outstage_slices"), ref("step_snapshot_plan"), "shops", modules.datetime.datetime(2026, 3, 6)
) }}
