{{ outstage.label_texts(ref("outstage_skipped_rows")) }}
