{{ outstage.alert_news(ref("outstage_alerts"), ["a", "b", "c", "d"]) }}
