//! Python values to and from the JSON that the command's readers and writers use.

use pegwise::{Answer, Count};
use pegwise_formats::json::{self, Object};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PySequence, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use serde::Serialize;
use serde_json::Value;

use crate::errors::{Outcome, invalid};

/// No notation nests this deeply, but a list that holds itself does.
const MOST_DEPTH: usize = 8;
/// The fields where JSON has a decimal string for a large count.
const COUNTS: [&str; 3] = ["distance", "excess", "remaining"];

/// `(disk, from, to)`
pub type Triple = (u64, usize, usize);

/// By way of bytes, since Python refuses to read very long decimals.
pub fn integer<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    let Some(small) = count.to_u64() else {
        let bytes = PyBytes::new(py, &count.to_le_bytes());
        return py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"));
    };
    small.into_bound_py_any(py)
}

pub fn count(name: &str, number: &Bound<'_, PyAny>) -> Outcome<Count> {
    let bytes = || {
        let number = number.call_method0("__index__")?;
        let bits: usize = number.call_method0("bit_length")?.extract()?;
        number.call_method1("to_bytes", (bits.div_ceil(8), "little"))?.extract::<Vec<u8>>()
    };
    let bytes =
        bytes().map_err(|_| invalid(format!("{name} must be a whole number, 0 or more")))?;
    Ok(Count::from_le_bytes(&bytes))
}

pub fn answer<'py>(py: Python<'py>, answer: &Answer) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("distance", integer(py, &answer.distance)?)?;
    fields.set_item("proof", answer.proof.to_string())?;
    fields.set_item("lower_bound", integer(py, &answer.lower_bound)?)?;
    fields.set_item("method", answer.method.name())?;
    Ok(fields)
}

pub fn reply<'py>(py: Python<'py>, reply: &impl Serialize) -> Outcome<Bound<'py, PyDict>> {
    dict(py, &json::fields(reply))
}

pub fn dict<'py>(py: Python<'py>, object: &Object) -> Outcome<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    for (name, value) in object {
        let value = match value {
            Value::String(digits)
                if COUNTS.contains(&name.as_str())
                    && digits.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                integer(py, &digits.parse()?)?
            }
            other => python(py, other)?,
        };
        fields.set_item(name, value)?;
    }
    Ok(fields)
}

fn python<'py>(py: Python<'py>, value: &Value) -> Outcome<Bound<'py, PyAny>> {
    Ok(match value {
        Value::Null => py.None().into_bound(py),
        Value::Bool(flag) => flag.into_bound_py_any(py)?,
        Value::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py)?,
            None => number.as_f64().into_bound_py_any(py)?,
        },
        Value::String(text) => text.into_bound_py_any(py)?,
        Value::Array(items) => {
            let items = items.iter().map(|item| python(py, item));
            items.collect::<Outcome<Vec<_>>>()?.into_bound_py_any(py)?
        }
        Value::Object(object) => dict(py, object)?.into_any(),
    })
}

pub fn object(fields: &Bound<'_, PyDict>) -> Outcome<Object> {
    let field = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let name = name.to_string();
        json(&name, &value).map(|value| (name, value))
    };
    fields.iter().map(field).collect()
}

/// `name` is what a refusal calls the value.
pub fn json(name: &str, value: &Bound<'_, PyAny>) -> Outcome<Value> {
    nested(name, value, 0)
}

fn nested(name: &str, value: &Bound<'_, PyAny>, depth: usize) -> Outcome<Value> {
    let py = value.py();
    if depth > MOST_DEPTH {
        return Err(invalid(format!("{name}: the lists are nested too deeply")));
    }
    if value.is_none() {
        return Ok(Value::Null);
    }
    if let Ok(flag) = value.cast::<PyBool>() {
        return Ok(flag.is_true().into());
    }
    if value.is_instance_of::<PyInt>() {
        let number = value.extract::<i128>();
        return number
            .map(Value::from)
            .map_err(|_| invalid(format!("{name}: a number is too large")));
    }
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_string_lossy().into());
    }
    // Data frames make whole numbers floats. Any other float goes as text, to be refused by name.
    if let Ok(number) = value.cast::<PyFloat>().map(|number| number.value()) {
        let whole = number as i64;
        return Ok(if whole as f64 == number { whole.into() } else { number.to_string().into() });
    }
    // A list may hold moves such as `{"from": "A", "to": "C"}`.
    if let Some(fields) = value.cast::<PyDict>().ok().filter(|_| depth > 0) {
        let field = |(key, item): (Bound<'_, PyAny>, _)| {
            Ok((key.to_string(), nested(name, &item, depth + 1)?))
        };
        return fields.iter().map(field).collect();
    }
    if !value.is_exact_instance_of::<PyList>() && !value.is_exact_instance_of::<PyTuple>() {
        // A `Position` goes as its stacks, which mean the same in every notation.
        if let Some(stacks) = value.getattr_opt(intern!(py, "stacks"))? {
            return nested(name, &stacks, depth + 1);
        }
        if let Some(to_list) = value.getattr_opt(intern!(py, "tolist"))? {
            return nested(name, &to_list.call0()?, depth + 1);
        }
    }
    if value.cast::<PySequence>().is_err() || value.is_instance_of::<PyBytes>() {
        let kind = value.get_type().name()?;
        return Err(invalid(format!("{name}: give text, a number or a list, not {kind}")));
    }
    py.check_signals()?;
    value.try_iter()?.map(|item| nested(name, &item?, depth + 1)).collect()
}
