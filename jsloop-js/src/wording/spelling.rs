//! An expression as V8 spells it in a message: `user.load(...).then is not a function`.

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_parser::Parser;
use oxc_span::SourceType;

const UNNAMED: &str = "(intermediate value)";

/// The text is parsed again here, so that a program with no error pays nothing.
pub fn spell(text: &str) -> String {
    let allocator = Allocator::default();
    // Around it goes a place where `await`, `yield` and `super` may stand.
    let source = format!("({{async*f(){{({text}\n)}}}})");
    let found = Parser::new(&allocator, &source, SourceType::script()).parse_expression();
    found.ok().as_ref().and_then(inside).map_or(UNNAMED.to_owned(), expression)
}

fn inside<'t, 'a>(wrapper: &'t Expression<'a>) -> Option<&'t Expression<'a>> {
    let Expression::ObjectExpression(object) = wrapper.without_parentheses() else { return None };
    let Expression::FunctionExpression(method) = &object.properties.first()?.as_property()?.value
    else {
        return None;
    };
    match method.body.as_ref()?.statements.first()? {
        Statement::ExpressionStatement(it) => Some(&it.expression),
        _ => None,
    }
}

fn expression(it: &Expression) -> String {
    let joined =
        |items: &mut dyn Iterator<Item = String>, glue| items.collect::<Vec<_>>().join(glue);
    match it.without_parentheses() {
        Expression::Identifier(it) => it.name.to_string(),
        Expression::ThisExpression(_) => "this".to_owned(),
        Expression::NullLiteral(_) => "null".to_owned(),
        Expression::BooleanLiteral(it) => it.value.to_string(),
        Expression::NumericLiteral(it) => it.value.to_string(),
        Expression::StringLiteral(it) => format!("\"{}\"", it.value),
        Expression::RegExpLiteral(it) => it.regex.to_string(),
        Expression::TemplateLiteral(it) => match it.single_quasi() {
            Some(text) => format!("\"{text}\""),
            None => joined(&mut it.expressions.iter().map(expression), ""),
        },
        Expression::ArrayExpression(it) => {
            let item = |it: &ArrayExpressionElement| match it {
                ArrayExpressionElement::SpreadElement(it) => {
                    format!("(...{})", expression(&it.argument))
                }
                _ => it.as_expression().map_or(UNNAMED.to_owned(), expression),
            };
            format!("[{}]", joined(&mut it.elements.iter().map(item), ","))
        }
        Expression::ObjectExpression(it) => format!("{{{}}}", UNNAMED.repeat(it.properties.len())),
        Expression::CallExpression(it) => call(it),
        Expression::ChainExpression(it) => match &it.expression {
            ChainElement::CallExpression(it) => call(it),
            link => link.as_member_expression().map_or(UNNAMED.to_owned(), member),
        },
        Expression::SequenceExpression(it) => {
            format!("({})", joined(&mut it.expressions.iter().map(expression), " , "))
        }
        Expression::BinaryExpression(it) => operation(&it.left, it.operator.as_str(), &it.right),
        Expression::LogicalExpression(it) => operation(&it.left, it.operator.as_str(), &it.right),
        Expression::UnaryExpression(it) => {
            let space = if it.operator.is_keyword() { " " } else { "" };
            format!("({}{space}{})", it.operator.as_str(), expression(&it.argument))
        }
        Expression::ConditionalExpression(_) => UNNAMED.repeat(3),
        other => other.as_member_expression().map_or(UNNAMED.to_owned(), member),
    }
}

fn operation(left: &Expression, operator: &str, right: &Expression) -> String {
    format!("({} {operator} {})", expression(left), expression(right))
}

fn call(it: &CallExpression) -> String {
    format!("{}(...)", expression(&it.callee))
}

fn member(it: &MemberExpression) -> String {
    let (object, optional) = (expression(it.object()), if it.optional() { "?" } else { "" });
    match it {
        MemberExpression::PrivateFieldExpression(it) => {
            format!("{object}{optional}.#{}", it.field.name)
        }
        MemberExpression::StaticMemberExpression(it) => {
            format!("{object}{optional}.{}", it.property.name)
        }
        MemberExpression::ComputedMemberExpression(it) => match &it.expression {
            Expression::StringLiteral(key) => format!("{object}{optional}.{}", key.value),
            key => format!("{object}{}[{}]", if it.optional { "?." } else { "" }, expression(key)),
        },
    }
}
