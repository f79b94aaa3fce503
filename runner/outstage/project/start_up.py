"""Starting dbt is most of a short run."""


def shorten_dbts_start() -> None:
    """Each change spares work on which no result depends."""
    from mashumaro.config import BaseConfig

    # dbt asks for this on its own classes. Importing it would still compile the serializers of the rest.
    BaseConfig.lazy_compilation = True

    from dbt_common.behavior_flags import BehaviorFlagRendered
    from mashumaro.jsonschema import schema

    # dbt validates against JSON Schemas, where a default is only a note. To spell each, mashumaro compiles a class.
    schema._default = lambda f_type, f_value, config_cls: None
    # To name a flag's module in a log line, dbt inspects every loaded module.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "the adapter")  # type: ignore[method-assign]
